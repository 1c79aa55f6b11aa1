package dev.vaterite.runtime.plan;

import dev.vaterite.runtime.type.DataType;
import java.io.Serializable;
import java.util.List;

/**
 * What to read from a table.
 *
 * @param filters conditions over {@code columns} that every wanted row meets. A source uses them only to skip files, row
 *     groups and pages; the scan operator applies them to the rows that remain
 */
public record ScanRequest(List<ScanColumn> columns, List<Expr> filters) implements Serializable {
    public List<DataType> types() {
        return columns.stream().map(ScanColumn::type).toList();
    }
}
