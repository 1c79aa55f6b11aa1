package dev.vaterite.sql.parser;

import dev.vaterite.runtime.library.Functions;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;

/** What the generated grammar keeps while it reads one statement. */
abstract class ParserState extends SqlAbstractParserImpl {
    /** Calcite matches the names in WITH by case, so each is given one spelling. */
    private final Map<String, String> commonTables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private SourceText source = new SourceText("");
    private Functions functions = Functions.BUILTIN;

    final void start(SourceText text, Functions registry) {
        source = text;
        functions = registry;
    }

    /** The last token read is number 0. */
    abstract Token getToken(int index);

    final int parameterCount() {
        return nDynamicParams;
    }

    final Functions functions() {
        return functions;
    }

    final Operators operators() {
        return new Operators(functions);
    }

    final String text(Token first, Token last) {
        return source.between(first, last);
    }

    final String textFrom(Token first) {
        return text(first, getToken(0));
    }

    final SqlIdentifier declareCommonTable(SqlIdentifier name) {
        commonTables.putIfAbsent(name.getSimple(), name.getSimple());
        return tableName(name);
    }

    final SqlIdentifier tableName(SqlIdentifier name) {
        String spelling = name.isSimple() ? commonTables.get(name.getSimple()) : null;
        return spelling == null ? name : new SqlIdentifier(spelling, name.getParserPosition());
    }
}
