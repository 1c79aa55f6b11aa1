package dev.vaterite.tpch;

import dev.vaterite.differential.Engines;
import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.PartSupplierGenerator;
import io.trino.tpch.RegionGenerator;
import io.trino.tpch.SupplierGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Map;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * TPC-H's tables twice over: in {@code typed} as columns that DuckDB wrote, and in {@code variant} as documents that we
 * wrote, behind saved views with the tables' names.
 */
public record TpchFiles(Path folder) {
    private static final int TEXT_BYTES_AT_SCALE_ONE = 300 << 20;

    public Path typed() {
        return folder.resolve("typed");
    }

    public Path variant() {
        return folder.resolve("variant");
    }

    public void write(double scale) throws IOException, SQLException {
        Files.createDirectories(typed());
        Files.createDirectories(variant());
        Distributions words = Distributions.getDefaultDistributions();
        TextPool text = new TextPool((int) (TEXT_BYTES_AT_SCALE_ONE * scale), words);
        write(TpchTable.REGION, new RegionGenerator(words, text));
        write(TpchTable.NATION, new NationGenerator(words, text));
        write(TpchTable.SUPPLIER, new SupplierGenerator(scale, 1, 1, words, text));
        write(TpchTable.CUSTOMER, new CustomerGenerator(scale, 1, 1, words, text));
        write(TpchTable.PART, new PartGenerator(scale, 1, 1, words, text));
        write(TpchTable.PART_SUPPLIER, new PartSupplierGenerator(scale, 1, 1, text));
        write(TpchTable.ORDERS, new OrderGenerator(scale, 1, 1, words, text));
        write(TpchTable.LINE_ITEM, new LineItemGenerator(scale, 1, 1, words, text));
    }

    /** A DuckDB with a view of each typed file. */
    Connection openDuckDb() throws SQLException {
        Connection connection = Engines.duckDb();
        for (String view : duckDbViews().values()) {
            Engines.execute(connection, view);
        }
        return connection;
    }

    /** The statement that makes each of those views, by its name. */
    public Map<String, String> duckDbViews() {
        return TpchTable.getTables().stream()
                .collect(Collectors.toMap(
                        TpchTable::getTableName,
                        table -> "CREATE OR REPLACE VIEW %s AS FROM %s"
                                .formatted(table.getTableName(), typedFile(table))));
    }

    private String typedFile(TpchTable<?> table) {
        return Engines.quote(typed().resolve(table.getTableName() + ".parquet"));
    }

    private <E extends TpchEntity> void write(TpchTable<E> table, Iterable<E> rows) throws SQLException {
        try (Connection duckDb = Engines.duckDb()) {
            Engines.execute(duckDb, "CREATE TABLE staged (" + list(table, "%1$s %3$s") + ")");
            try (DuckDBAppender appender = duckDb.unwrap(DuckDBConnection.class).createAppender("staged")) {
                for (E row : rows) {
                    append(table, row, appender);
                }
            }
            Engines.execute(
                    duckDb,
                    "COPY (SELECT %s FROM staged) TO %s (COMPRESSION zstd)"
                            .formatted(list(table, "%1$s::%2$s AS %1$s"), typedFile(table)));
        }
        String name = table.getTableName();
        try (Connection anywhere = Engines.vaterite(Path.of(""));
                Connection documents = Engines.vaterite(variant())) {
            Engines.execute(
                    anywhere,
                    "COPY (SELECT variant_object(%s) AS v FROM %s) TO %s"
                            .formatted(
                                    list(table, "'%1$s', %1$s"),
                                    typedFile(table),
                                    Engines.quote(variant().resolve(name + "_documents.parquet"))));
            Engines.execute(
                    documents,
                    "CREATE VIEW %s AS SELECT %s FROM %s_documents"
                            .formatted(name, list(table, "v:%1$s::%2$s AS %1$s"), name));
        }
    }

    private static <E extends TpchEntity> void append(TpchTable<E> table, E row, DuckDBAppender appender)
            throws SQLException {
        appender.beginRow();
        for (TpchColumn<E> column : table.getColumns()) {
            switch (column.getType().getBase()) {
                case IDENTIFIER -> appender.append(column.getIdentifier(row));
                case INTEGER -> appender.append(column.getInteger(row));
                case DOUBLE -> appender.append(column.getDouble(row));
                case DATE -> appender.append(LocalDate.ofEpochDay(column.getDate(row)));
                case VARCHAR -> appender.append(column.getString(row));
            }
        }
        appender.endRow();
    }

    /** Formats each column from its name, its type, and the type that the generator gives it. */
    private static String list(TpchTable<?> table, String format) {
        return table.getColumns().stream()
                .map(column -> {
                    String generated = column.getType().getBase().name().replace("IDENTIFIER", "BIGINT");
                    return format.formatted(
                            column.getColumnName(), generated.replace("DOUBLE", "DECIMAL(15, 2)"), generated);
                })
                .collect(Collectors.joining(", "));
    }
}
