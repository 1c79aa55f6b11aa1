<#--
  Merges our productions into Calcite's grammar. One of ours replaces Calcite's of the same name. Productions and
  keywords that can then no longer be reached are left out, which frees those words and keeps the parser small.
  Only Grammar.jj is watched for changes: run "mvn clean" after editing this file.
-->
<#global parser = {
  "package": "dev.vaterite.sql.parser",
  "class": "Grammar",
  "imports": [
    "dev.vaterite.runtime.type.DataType", "dev.vaterite.runtime.type.Field", "java.util.LinkedHashMap", "java.util.Map"
  ],
  "binaryOperatorsTokens": [
    '< DOUBLE_COLON: "::" >', '< EQ2: "==" >', '< NULL_SAFE_EQ: "<=>" >', '< TEXT_ARROW: "->>" >', '< MATCHES: ("!")? "~" ("*")? >',
    r'< EMPTY_NAME: "\"\"" >'
  ],
  "customIdentifierToken": r'< IDENTIFIER: (<LETTER>|<SYMBOL>) (<LETTER>|<SYMBOL>|<DIGIT>)* > | < #SYMBOL: ["\u2070"-"\u2fff", "\u3001"-"\ufefe", "\uff00"-"\ufffd"] >',
  "setOptionParserMethod": "", "keywords": [], "nonReservedKeywords": [], "nonReservedKeywordsToAdd": [],
  "joinTypes": [], "statementParserMethods": [], "literalParserMethods": [], "dataTypeParserMethods": [],
  "builtinFunctionCallMethods": [], "alterStatementParserMethods": [], "createStatementParserMethods": [],
  "dropStatementParserMethods": [], "truncateStatementParserMethods": [], "extraBinaryExpressions": [],
  "implementationFiles": [], "includePosixOperators": false, "includeCompoundIdentifier": true, "includeBraces": true,
  "includeAdditionalDeclarations": false, "includeParsingStringLiteralAsArrayLiteral": false,
  "includeIntervalWithoutQualifier": false, "includeStarExclude": false
}>

<#function namesIn text pattern>
  <#return text?matches(pattern)?map(match -> match?groups[1])>
</#function>

<#function spelling keyword>
  <#return keyword?remove_beginning("SET_")?remove_ending("_")>
</#function>

<#-- Calcite's template would send its text to a file of its own. -->
<#macro keepOutputFile name=""></#macro>

<#macro extend reserved>
  <#local ours><#nested></#local>
  <#local pp = {"dropOutputFile": keepOutputFile, "changeOutputFile": keepOutputFile}>
  <#local calcite><#include "/@calcite/Parser.jj"></#local>
  <#local head = calcite?keep_before("PARSER_END(Grammar)")>
  <#local body = calcite?keep_after("PARSER_END(Grammar)")?keep_before("/* KEYWORDS:")>
  <#local lexer = calcite?keep_after("/* LITERALS */")>
  <#local header = r"^(?:JAVACODE\s+)?\w[\w<>@., ]* (\w+)\(">

  <#local seen = namesIn(ours, "(?m)" + header) + ["NonReservedKeyWord"]>
  <#local productions = body?matches("(?ms)" + header + r".*?^\}\n(?!\s*\{)")>
  <#local called = namesIn(head + ours, r"(\w+)\(")>
  <#local grammar = ours>
  <#list productions as round>
    <#local reached = productions?filter(p -> called?seq_contains(p?groups[1]) && !seen?seq_contains(p?groups[1]))>
    <#if !reached?has_content><#break></#if>
    <#local seen += reached?map(p -> p?groups[1])>
    <#local added = reached?map(p -> p?groups[0])?join("\n")>
    <#local called = namesIn(added?replace("//.*", "", "r"), r"(\w+)\(")>
    <#local grammar += added>
  </#list>

  <#local others = namesIn(lexer, r"<\s*(\w+):") + ["EOF"]>
  <#local keywords = []>
  <#list namesIn(grammar?replace("//.*", "", "r"), "<([A-Z_]+)>") as name>
    <#if !others?seq_contains(name) && !keywords?seq_contains(name)><#local keywords += [name]></#if>
  </#list>
${head?replace("public class Grammar extends SqlAbstractParserImpl", '@SuppressWarnings({"cast", "deprecation", "fallthrough", "rawtypes", "serial", "unchecked"}) class Grammar extends ParserState')}
PARSER_END(Grammar)

<DQID> TOKEN : { <#list keywords as name>< ${name}: "${spelling(name)}" ><#sep> | </#list> }

${grammar}

JAVACODE List<String> reservedWords() { return Arrays.asList(<#list reserved as word>"${word}"<#sep>, </#list>); }

void ReservedKeyWord() : {} {
  <#list keywords?filter(name -> reserved?seq_contains(spelling(name))) as name><${name}><#sep> | </#list>
}

String NonReservedKeyWord() : {} {
  (<#list keywords?filter(name -> !reserved?seq_contains(spelling(name))) as name><${name}><#sep> | </#list>)
  { return token.image; }
}

<#-- Names take double quotes or backticks, within which they may hold line breaks, as keys and file names do. -->
<#local lexer = lexer?replace(r"<DEFAULT, [A-Z, ]*>", "<DQID>", "r")?replace("<BTID> TOKEN", "<DQID> TOKEN")>
<#local lexer = lexer?replace(r'~["\"","\n","\r"]', r'~["\""]')?replace(r'~["`","\n","\r"]', '~["`"]')>
<#-- A hint is a comment like any other, "/***/" is a whole one, and "7 // 2" must not quietly be 7. -->
<#local lexer = lexer?replace('< HINT_BEG: "/*+">', '< #HINT_BEG: "/*+">')?replace('<"/**" ~["/"]>', '<"/**" ~["/", "*"]>')?replace('"//"|', "")>
${lexer}
<#-- Editors put a byte-order mark before a file's text, and web pages a no-break space between words. -->
<DQID> SKIP : { "\ufeff" | "\u00a0" }
</#macro>
