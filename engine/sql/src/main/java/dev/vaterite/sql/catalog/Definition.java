package dev.vaterite.sql.catalog;

import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.survey.FlatTable;

/** What an address stands for just now. */
public sealed interface Definition {
    /** What a validated statement relies on. While this stays equal, the statement need not be validated again. */
    Object signature();

    record Stored(TableSource source) implements Definition {
        @Override
        public Object signature() {
            return source.columns();
        }
    }

    record Flat(FlatTable table) implements Definition {
        @Override
        public Object signature() {
            return table.columns();
        }
    }

    record View(String text, boolean temporary) implements Definition {
        @Override
        public Object signature() {
            return text;
        }
    }
}
