package dev.vaterite.jdbc;

import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaDatabaseMetaData;

/** What the engine is and holds. */
final class VateriteDatabaseMetaData extends AvaticaDatabaseMetaData {
    VateriteDatabaseMetaData(AvaticaConnection connection) {
        super(connection);
    }
}
