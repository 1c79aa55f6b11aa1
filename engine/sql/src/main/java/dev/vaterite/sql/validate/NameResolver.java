package dev.vaterite.sql.validate;

import dev.vaterite.sql.parser.Form;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.parser.Term;
import dev.vaterite.variant.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** Copies an expression with each name replaced by what it means, and each window spelled out in full. */
class NameResolver {
    final ColumnFinder columns;

    private final Validator validator;
    private final Map<SqlNode, SqlNode> resolved = new HashMap<>();

    NameResolver(Validator validator, SqlValidatorScope scope) {
        this.validator = validator;
        this.columns = new ColumnFinder(validator, scope);
    }

    SqlNode name(SqlIdentifier name, boolean inAggregate) {
        return columns.require(name);
    }

    /** The windows that a WINDOW clause declares. */
    List<SqlNode> namedWindows() {
        return List.of();
    }

    final SqlNode resolve(SqlNode node) {
        return resolve(node, false);
    }

    private SqlNode resolve(SqlNode node, boolean inAggregate) {
        if (node instanceof SqlIdentifier name) {
            if (name.isStar()) {
                throw SourceText.error(
                        ErrorCode.INVALID_QUERY, name, "* stands for columns only as a whole item of SELECT");
            }
            return name(name, inAggregate);
        }
        if (node instanceof SqlNodeList list) {
            return SqlNodeList.of(list.getParserPosition(), resolve(list.getList(), inAggregate));
        }
        if (node.getKind() == SqlKind.AS) {
            SqlCall aliased = (SqlCall) node;
            aliased.setOperand(0, resolve(aliased.<SqlNode>operand(0), inAggregate));
            return aliased;
        }
        if (Term.formOf(node) == Form.Shorthand.ALL_KEYS) {
            throw SourceText.error(ErrorCode.INVALID_QUERY, node, "only a whole query can be ordered by ALL");
        }
        if (!(node instanceof Term term) || term.operandCount() == 0) {
            return node;
        }
        SqlNode copy = resolved.get(term);
        if (copy == null) {
            List<SqlNode> written = term.getOperandList();
            boolean windowed = term.form() instanceof Form.Over;
            List<SqlNode> operands = resolve(
                    written.subList(0, written.size() - (windowed ? 1 : 0)),
                    inAggregate || term.form() instanceof Form.Aggregate);
            if (windowed) {
                operands.add(window(written.get(written.size() - 1)));
            }
            copy = Term.of(term.form(), term.getParserPosition(), operands);
            resolved.put(term, copy);
        }
        return copy;
    }

    private List<SqlNode> resolve(List<SqlNode> nodes, boolean inAggregate) {
        List<SqlNode> copies = new ArrayList<>(nodes.size());
        for (SqlNode node : nodes) {
            copies.add(resolve(node, inAggregate));
        }
        return copies;
    }

    private SqlWindow window(SqlNode written) {
        SqlWindow window = complete(written, namedWindows());
        SqlParserPos position = written.getParserPosition();
        return new SqlWindow(
                position,
                null,
                null,
                (SqlNodeList) resolve(window.getPartitionList()),
                (SqlNodeList) resolve(window.getOrderList()),
                SqlLiteral.createBoolean(window.isRows(), position),
                bound(window.getLowerBound()),
                bound(window.getUpperBound()),
                null,
                window.getExclude());
    }

    private @Nullable SqlNode bound(@Nullable SqlNode bound) {
        return bound instanceof SqlCall offset
                ? offset.getOperator().createCall(offset.getParserPosition(), resolve(offset.<SqlNode>operand(0)))
                : bound;
    }

    /** A window may build on one that is declared before it. */
    private SqlWindow complete(SqlNode written, List<SqlNode> declared) {
        if (written instanceof SqlWindow window) {
            return window.getRefName() == null
                    ? window
                    : window.overlay(complete(window.getRefName(), declared), validator);
        }
        String name = ((SqlIdentifier) written).getSimple();
        for (int i = 0; i < declared.size(); i++) {
            if (Objects.requireNonNull(((SqlWindow) declared.get(i)).getDeclName())
                    .getSimple()
                    .equalsIgnoreCase(name)) {
                return complete(declared.get(i), declared.subList(0, i));
            }
        }
        throw SourceText.error(ErrorCode.INVALID_QUERY, written, "there is no window " + name);
    }
}
