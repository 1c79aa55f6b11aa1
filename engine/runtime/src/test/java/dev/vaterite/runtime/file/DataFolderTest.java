package dev.vaterite.runtime.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Variant;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataFolderTest extends Tables {
    private TableSource named(String name) {
        return folder.table(name, context).orElseThrow();
    }

    private void writeOnes(String... names) throws IOException {
        for (String name : names) {
            write(name, "1");
        }
    }

    @Test
    void namesTablesWithoutTheirExtensions() throws IOException {
        writeOnes(
                "a.jsonl",
                "B.JSON.GZ",
                "c.v2.snappy.parquet",
                "d.variant.bin",
                "e/x.json",
                "f.parquet/x.json",
                "g.view.sql",
                "_h.json",
                ".i.json",
                "README.md");
        assertThat(folder.tableNames()).containsExactly("a", "B", "c.v2", "d", "e", "f");
        assertThat(folder.table("g", context)).isEmpty();
        assertThat(select(named("A"), "v", "_file")).containsExactly("1|a.jsonl");
    }

    @Test
    void prefersAnExactNameAndRefusesASharedOne() throws IOException {
        writeOnes("ab.json", "AB.json", "t.json", "t.jsonl");
        assertThat(select(named("AB"), "_file")).containsExactly("AB.json");
        assertFails(() -> named("Ab"), ErrorCode.INVALID_QUERY, "AB.json and ab.json");
        assertFails(() -> named("t"), ErrorCode.INVALID_QUERY, "t.json and t.jsonl");
    }

    @Test
    void seesChangesBetweenQueries() throws IOException {
        write("t.jsonl", "1");
        Files.setLastModifiedTime(root, FileTime.fromMillis(0));
        assertThat(select(named("t"), "v")).containsExactly("1");
        write("t.jsonl", "22");
        assertThat(select(named("t"), "v")).containsExactly("22");
        write("u.jsonl", "3");
        assertThat(folder.tableNames()).containsExactly("t", "u");
    }

    @Test
    void refusesAFileThatChangesDuringAQuery() throws IOException {
        Path file = write("t.jsonl", "1");
        TableSource table = named("t");
        write("t.jsonl", "22");
        assertFails(() -> select(table, "v"), ErrorCode.IO_ERROR, "t.jsonl changed");
        Files.delete(file);
        assertFails(() -> select(table, "v"), ErrorCode.IO_ERROR, "t.jsonl changed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            d;                      d/a1.json d/a2.jsonl d/b[1].json d/x/c.json d/x/y/e.json
            d/*.json;               d/a1.json d/b[1].json
            d/**/*.json;            d/a1.json d/b[1].json d/x/c.json d/x/y/e.json
            **/y/**;                d/x/y/e.json
            **.jsonl;               d/a2.jsonl
            d/*/*.json;             d/x/c.json
            d/a?.*;                 d/a1.json d/a2.jsonl
            d/a[!1].json*;          d/a2.jsonl
            d/{a1,zz}.json;         d/a1.json
            {d/x/c,d/a1,d/a1}.json; d/a1.json d/x/c.json
            d/b[1].json;            d/b[1].json
            */b[1].json;            d/b[1].json
            ./d/x/../[x];           d/x/c.json d/x/y/e.json
            odd[1]/*.json;          odd[1]/f.json
            d/_hidden.json;         d/_hidden.json
            """)
    void findsFilesInPathOrder(String pattern, String expected) throws IOException {
        writeOnes("d/x/y/e.json", "d/x/c.json", "d/b[1].json", "d/a2.jsonl", "d/a1.json", "odd[1]/f.json");
        writeOnes("d/_hidden.json", "d/.a.json", "d/_temporary/t.json", "d/notes.txt", "d/LICENSE", "d/q.view.sql");
        assertThat(String.join(" ", select(at(pattern), "_file"))).isEqualTo(expected);
    }

    @Test
    void saysWhyNothingWasFound() throws IOException {
        writeOnes("empty/_SUCCESS", "t.csv");
        assertFails(() -> at("missing.json"), ErrorCode.FILE_NOT_FOUND, "missing.json does not exist");
        assertFails(() -> at("*.json"), ErrorCode.FILE_NOT_FOUND, "no data file matches '*.json'");
        assertFails(() -> at("empty"), ErrorCode.FILE_NOT_FOUND, "holds no data file");
        assertFails(() -> at("t.csv"), ErrorCode.UNSUPPORTED_FILE, "t.csv", "read_json");
        assertFails(() -> at("a[.json"), ErrorCode.INVALID_ARGUMENT, "a[.json");
        assertFails(() -> at("a\0"), ErrorCode.INVALID_ARGUMENT, "not a path");
        assertFails(() -> at("[ab"), ErrorCode.INVALID_ARGUMENT, "no glob");
        assertFails(() -> at("{a/,b/}".repeat(40)), ErrorCode.LIMIT_EXCEEDED, "at most");
    }

    @Test
    void refusesTablesThatHaveALog() throws IOException {
        writeOnes(
                "delta/_delta_log/0.json",
                "delta/k=1/a.parquet",
                "ice/metadata/v1.metadata.json",
                "ice/data/a.parquet");
        for (String path : List.of("delta", "delta/k=1", "delta/*/*.parquet", "d*")) {
            assertFails(() -> at(path), ErrorCode.UNSUPPORTED_FILE, "Delta");
        }
        for (String path : List.of("ice", "ice/data/*.parquet")) {
            assertFails(() -> at(path), ErrorCode.UNSUPPORTED_FILE, "Iceberg");
        }
        assertThat(select(at("delta/_delta_log/*.json"), "v")).containsExactly("1");
    }

    @Test
    void explainsAFolderBetweenItsTwoRenames() throws IOException {
        writeOnes(".t.replaced/a.json", "u/k=1/a.json", "u/.k=2.replaced/a.json", "w/a.json", ".w.replaced/b.json");
        assertFails(() -> named("t"), ErrorCode.FILE_NOT_FOUND, "being replaced", ".t.replaced");
        assertFails(() -> at("t/*.json"), ErrorCode.FILE_NOT_FOUND, "being replaced");
        assertFails(() -> named("u"), ErrorCode.FILE_NOT_FOUND, ".k=2.replaced");
        assertThat(select(named("w"), "_file")).containsExactly("w/a.json");
    }

    @Test
    void staysInsideAConfinedFolder() throws IOException {
        Path outside = write("../outside/secret.json", "1").normalize();
        Files.createSymbolicLink(root.resolve("link"), outside.getParent());
        Files.createSymbolicLink(root.resolve("dangling.json"), outside.resolveSibling("new.json"));
        Files.createSymbolicLink(write("d/a.json", "1").resolveSibling("b.json"), outside);
        for (String path : List.of(
                "../outside/secret.json",
                "../inside2/new.json",
                outside.toString(),
                "link/secret.json",
                "link/new/new.json",
                "dangling.json",
                "d/../..",
                "d/b.json")) {
            assertFails(() -> folder.resolve(path), ErrorCode.ACCESS_DENIED, "folder");
            assertFails(() -> at(path), ErrorCode.ACCESS_DENIED, "folder");
        }
        for (String path : List.of("d", "*/secret.json", "../*/*.json", "{../outside,d/x}/*.json")) {
            assertFails(() -> folder.readJson(path, false, context), ErrorCode.ACCESS_DENIED, "folder");
        }
        assertFails(() -> named("link"), ErrorCode.ACCESS_DENIED, "confined");
        assertThat(folder.resolve("link/../d/new/x.json")).isEqualTo(root.resolve("d/new/x.json"));
        assertThat(select(DataFolder.open(root).tableAt("../outside", context), "_file"))
                .containsExactly("../outside/secret.json");
    }

    @Test
    void followsLinksInsideAndSurvivesCycles() throws IOException {
        Path file = write("d/a.json", "1");
        Files.createSymbolicLink(root.resolve("d/b.jsonl"), write("blob", "2"));
        Files.createSymbolicLink(root.resolve("d/loop"), file.getParent());
        assertThat(select(at("d"), "v", "_file")).containsExactly("1|d/a.json", "2|d/b.jsonl");
    }

    @Test
    void readsAVariantsBytes() throws IOException {
        Variant value = Variant.parseJson("{\"a\":[5]}");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(value.metadataBytes());
        bytes.write(value.valueBytes());
        write("one.variant.bin", bytes.toByteArray());
        assertThat(select(named("one"), "v", "v$.a[0]", "_row")).containsExactly("{\"a\":[5]}|5|0");
        write("bad.variant.bin", value.metadataBytes());
        assertFails(() -> select(named("bad"), "v"), ErrorCode.MALFORMED_VARIANT, "bad.variant.bin");
    }

    @Test
    void readsAnotherFileSystem() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(root.resolve("data.zip"), Map.of("create", "true"))) {
            Files.createDirectories(zip.getPath("/t/k=1"));
            String line = "\"" + "x".repeat(100_000) + "\"\n";
            Files.writeString(zip.getPath("/t/k=1/a.jsonl"), line.repeat(50));
            DataFolder zipped = DataFolder.confinedTo(zip.getPath("/"));
            assertThat(zipped.tableNames()).containsExactly("t");
            assertThat(select(zipped.tableAt("t/*/*.jsonl", context), "k", "_file"))
                    .hasSize(50)
                    .containsOnly("1|t/k=1/a.jsonl");
        }
    }

    @Test
    void serialisesATable() throws IOException, ClassNotFoundException {
        writeOnes("t/k=1/a b.json", "t/k=2/b.jsonl");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(named("t"));
        }
        TableSource copy =
                (TableSource) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(select(copy, "k", "v")).containsExactly("1|1", "2|1");
    }
}
