package dev.vaterite.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetaDataTest extends Connected {
    private DatabaseMetaData metaData;

    @BeforeEach
    void addTables() throws SQLException, IOException {
        statement.execute("COPY (SELECT 1.50 AS price, 'x' AS \"a%b\") TO 'a_b.parquet'");
        statement.execute("CREATE VIEW aXb AS SELECT DATE '2024-03-01' AS d");
        Files.writeString(folder.resolve("broken.parquet"), "no footer here");
        metaData = connection.getMetaData();
    }

    @Test
    void listsTablesBeforeViews() throws SQLException {
        assertThat(lines(metaData.getTables(null, "main", "%", null), "TABLE_TYPE", "TABLE_NAME"))
                .containsExactly("TABLE a_b", "TABLE broken", "TABLE events", "VIEW aXb");
        assertThat(lines(metaData.getTables("", "m%", null, new String[] {"VIEW"}), "TABLE_NAME"))
                .containsExactly("aXb");
        assertThat(lines(metaData.getTables("other", null, null, null))).isEmpty();
        assertThat(lines(metaData.getSchemas(), "TABLE_SCHEM")).containsExactly("flat", "main");
    }

    @ParameterizedTest
    @CsvSource({
        "a_b,a_b aXb",
        "a\\_b,a_b",
        "EVENTS,events",
        "%e%s,events",
        "%b,a_b aXb",
        "a.b,''",
        "'',''",
        "%%n%%,broken events"
    })
    void matchesPatterns(String pattern, String names) throws SQLException {
        assertThat(String.join(" ", lines(metaData.getTables(null, "main", pattern, null), "TABLE_NAME")))
                .isEqualTo(names);
    }

    @Test
    void anUnreadableTableOnlyWarns() throws SQLException {
        ResultSet columns = metaData.getColumns(null, "main", null, null);
        assertThat(columns.getWarnings().getMessage()).startsWith("main.broken cannot be read");
        assertThat(lines(
                        columns,
                        "TABLE_NAME",
                        "ORDINAL_POSITION",
                        "COLUMN_NAME",
                        "DATA_TYPE",
                        "TYPE_NAME",
                        "DECIMAL_DIGITS"))
                .containsExactly(
                        "a_b 1 price 3 DECIMAL 2",
                        "a_b 2 a%b 12 VARCHAR null",
                        "aXb 1 d 91 DATE null",
                        "events 1 v 12 VARIANT null");
        assertThat(lines(metaData.getColumns(null, "main", "a%", "%\\%%"), "ORDINAL_POSITION"))
                .containsExactly("2");
    }

    @Test
    void listsAFlatTablesPaths() throws SQLException {
        assertThat(lines(metaData.getColumns(null, "flat", "events", null), "COLUMN_NAME", "TYPE_NAME"))
                .containsOnly("id VARCHAR", "name VARCHAR", "tags VARIANT", "v VARIANT");
    }

    @Test
    void listsPseudoColumnsAndFunctions() throws SQLException {
        assertThat(lines(metaData.getPseudoColumns(null, null, "events", null), "COLUMN_NAME"))
                .containsExactly("_file", "_row");
        assertThat(lines(metaData.getFunctions(null, null, "variant\\_ex%"), "FUNCTION_NAME", "FUNCTION_TYPE"))
                .containsExactly("variant_exists 1", "variant_explode 2", "variant_explode_outer 2");
    }

    @Test
    void everyListedTypeCanBeNamed() throws SQLException {
        for (String name : lines(metaData.getTypeInfo(), "TYPE_NAME")) {
            assertThat(firstRow("SELECT CAST(NULL AS " + name + ")")
                            .getMetaData()
                            .getColumnTypeName(1))
                    .isEqualTo(name);
        }
    }

    @Test
    void everyListedEscapeFunctionWorks() throws SQLException {
        String cases = """
                ABS(-1)=1;ACOS(1)=0;ASIN(0)=0;ATAN(0)=0;ATAN2(0, 1)=0;CEILING(1.5)=2;COS(0)=1;COT(1)>0.64;DEGREES(0)=0
                EXP(0)=1;FLOOR(1.5)=1;LOG(10)>2.3;LOG10(100)=2;MOD(7, 4)=3;PI()>3.14;POWER(2, 3)=8;RADIANS(0)=0;RAND()<1
                ROUND(1.25, 1)=1.3;SIGN(-2)=-1;SIN(0)=0;SQRT(4)=2;TAN(0)=0;TRUNCATE(1.29, 1)=1.2
                ASCII('a')=97;CHAR(97)='a';CHAR_LENGTH('é')=1;CHARACTER_LENGTH('é')=1;CONCAT('a', 'b')='ab'
                INSERT('abc', 2, 1, 'x')='axc';LCASE('A')='a';LEFT('abc', 1)='a';LENGTH('a ')=1;LOCATE('b', 'abb', 3)=3
                LTRIM(' a')='a';OCTET_LENGTH('é')=2;POSITION('b' IN 'ab')=2;REPEAT('a', 2)='aa';REPLACE('a', 'a', 'b')='b'
                RIGHT('abc', 1)='c';RTRIM('a ')='a';SPACE(2)='  ';SUBSTRING('abc', 2, 1)='b';UCASE('a')='A'
                CONVERT('1', SQL_BIGINT)=1;IFNULL(NULL, 1)=1
                CURDATE()>@;CURRENT_DATE()>@;CURRENT_TIME()>=TIME '00:00:00';CURRENT_TIMESTAMP()>@;CURTIME()>=TIME '00:00:00'
                DAYNAME(@)='Friday';DAYOFMONTH(@)=1;DAYOFWEEK(@)=6;DAYOFYEAR(@)=61;EXTRACT(YEAR FROM @)=2024;HOUR(@)=10
                MINUTE(@)=34;MONTH(@)=3;MONTHNAME(@)='March';NOW()>@;QUARTER(@)=1;SECOND(@)=56;WEEK(@)=9;YEAR(@)=2024
                TIMESTAMPADD(SQL_TSI_DAY, 1, @)>@;TIMESTAMPDIFF(SQL_TSI_DAY, @, @)=0""";
        List<String> working = new ArrayList<>();
        for (String example : cases.split("[;\n]", -1)) {
            String sql = "SELECT {fn " + example.replace(")", ")}").replace("@", "{ts '2024-03-01 10:34:56'}");
            try {
                working.add(firstRow(sql).getBoolean(1) ? example.substring(0, example.indexOf('(')) : "wrong: " + sql);
            } catch (SQLException e) {
                working.add(sql + ": " + e.getMessage());
            }
        }
        String listed = String.join(
                ",",
                metaData.getNumericFunctions(),
                metaData.getStringFunctions(),
                metaData.getSystemFunctions(),
                metaData.getTimeDateFunctions());
        assertThat(new TreeSet<>(working)).hasSameElementsAs(List.of(listed.split(",", -1)));
    }

    @Test
    void tellsTheTruthAboutNamesAndNulls() throws SQLException {
        assertThat(metaData.storesMixedCaseIdentifiers()).isTrue();
        assertThat(metaData.supportsMixedCaseQuotedIdentifiers()).isFalse();
        assertThat(metaData.nullsAreSortedAtEnd()).isTrue();
        assertThat(metaData.supportsSubqueriesInQuantifieds()).isTrue();
        assertThat(lines(
                        statement.executeQuery(
                                "SELECT \"X\" FROM (VALUES (NULL), (1)) t(x) WHERE 1 > ALL (SELECT 0) ORDER BY x DESC"),
                        "x"))
                .containsExactly("1", "null");
    }

    /** The counts are from the Javadoc of {@link DatabaseMetaData}. */
    @ParameterizedTest
    @CsvSource({
        "getAttributes,21",
        "getBestRowIdentifier,8",
        "getCatalogs,1",
        "getClientInfoProperties,4",
        "getColumnPrivileges,8",
        "getColumns,24",
        "getCrossReference,14",
        "getExportedKeys,14",
        "getFunctionColumns,17",
        "getFunctions,6",
        "getImportedKeys,14",
        "getIndexInfo,13",
        "getPrimaryKeys,6",
        "getProcedureColumns,20",
        "getProcedures,9",
        "getPseudoColumns,12",
        "getSchemas,2",
        "getSuperTables,4",
        "getSuperTypes,6",
        "getTablePrivileges,7",
        "getTableTypes,1",
        "getTables,10",
        "getTypeInfo,18",
        "getUDTs,7",
        "getVersionColumns,8"
    })
    void eachListingHasItsColumns(String name, int count) throws Exception {
        Method method = Arrays.stream(DatabaseMetaData.class.getMethods())
                .filter(each -> each.getName().equals(name))
                .findFirst()
                .orElseThrow();
        Object[] arguments = Arrays.stream(method.getParameterTypes())
                .map(type -> Map.<Class<?>, Object>of(int.class, 0, boolean.class, false)
                        .get(type))
                .toArray();
        assertThat(((ResultSet) method.invoke(metaData, arguments))
                        .getMetaData()
                        .getColumnCount())
                .isEqualTo(count);
    }
}
