package dev.vaterite.conformance;
import java.sql.Connection;
import java.util.Optional;
enum Difference { A;
  static Optional<Difference> explain(LogicQuery query, LogicQuery.Answer answer, Connection connection) { return Optional.empty(); }
}
