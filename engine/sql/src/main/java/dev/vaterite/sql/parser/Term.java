package dev.vaterite.sql.parser;

import dev.vaterite.variant.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.util.SqlVisitor;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * An expression in Calcite's tree. Calcite finds the sub-queries and aggregates in it and asks for its type, but cannot
 * see what it means, so none of Calcite's coercion, rewriting or folding ever touches a value.
 */
public final class Term extends SqlCall {
    private static final int MAX_DEPTH = 500;
    private static final long MAX_SIZE = 200_000;
    private static final SqlOperator SCALAR = new Opaque(false);
    private static final SqlOperator AGGREGATE = new Opaque(true);

    private final Form form;
    private final List<SqlNode> operands;
    private final int depth;

    /** The operators in it. Operands may be shared, as BETWEEN's subject is, so this can far exceed the length of the text. */
    private final long size;

    private Term(Form form, SqlParserPos position, List<? extends SqlNode> operands) {
        super(position);
        this.form = form;
        this.operands = new ArrayList<>(operands);
        int deepest = 0;
        long nodes = operands.isEmpty() ? 0 : 1;
        for (SqlNode operand : operands) {
            if (operand instanceof Term term) {
                deepest = Math.max(deepest, term.depth);
                nodes += term.size;
            }
        }
        depth = deepest + 1;
        size = nodes;
        if (depth > MAX_DEPTH || size > MAX_SIZE) {
            throw SourceText.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    position,
                    "an expression may nest " + MAX_DEPTH + " levels deep and have " + MAX_SIZE + " operators");
        }
    }

    public static Term of(Form form, SqlParserPos position, List<? extends SqlNode> operands) {
        return new Term(form, position, operands);
    }

    public static Term of(Form form, SqlParserPos position, SqlNode... operands) {
        return of(form, position, List.of(operands));
    }

    /** A node where one value is expected: a query there is a scalar sub-query. */
    static SqlNode value(SqlNode node) {
        return node.isA(SqlKind.QUERY) ? of(Form.Subquery.SCALAR, node.getParserPosition(), node) : node;
    }

    /** A node's form, or null if it is no term. */
    public static @Nullable Form formOf(SqlNode node) {
        return node instanceof Term term ? term.form : null;
    }

    /** A constant's value, or null if the node is anything else. */
    public static @Nullable Object constantOf(SqlNode node) {
        return formOf(node) instanceof Form.Constant constant
                ? constant.literal().value()
                : null;
    }

    public Form form() {
        return form;
    }

    @Override
    public SqlOperator getOperator() {
        return form instanceof Form.Aggregate ? AGGREGATE : SCALAR;
    }

    @Override
    public List<SqlNode> getOperandList() {
        return operands;
    }

    @Override
    public void setOperand(int index, @Nullable SqlNode operand) {
        operands.set(index, Objects.requireNonNull(operand));
    }

    @Override
    public SqlNode clone(SqlParserPos position) {
        return of(form, position, operands);
    }

    /** A term is checked as its type is derived. */
    @Override
    public void validate(SqlValidator validator, SqlValidatorScope scope) {
        validator.deriveType(scope, this);
    }

    @Override
    public boolean equalsDeep(@Nullable SqlNode node, Litmus litmus) {
        return node == this
                || node instanceof Term other && sameForm(other.form) && equalDeep(operands, other.operands, litmus);
    }

    private boolean sameForm(Form other) {
        return form instanceof Form.Cast cast && other instanceof Form.Cast that
                ? cast.type().equals(that.type()) && cast.lenient() == that.lenient()
                : form.equals(other);
    }

    private static final class Opaque extends SqlSpecialOperator {
        private final boolean aggregate;

        Opaque(boolean aggregate) {
            super("TERM", SqlKind.OTHER);
            this.aggregate = aggregate;
        }

        @Override
        public boolean isAggregator() {
            return aggregate;
        }

        @Override
        public boolean argumentMustBeScalar(int ordinal) {
            return false;
        }

        /** Keeps out the visitors that rewrite. Those that only search come in by the other overload. */
        @Override
        public <R> void acceptCall(
                SqlVisitor<R> visitor, SqlCall call, boolean onlyExpressions, SqlBasicVisitor.ArgHandler<R> handler) {}
    }
}
