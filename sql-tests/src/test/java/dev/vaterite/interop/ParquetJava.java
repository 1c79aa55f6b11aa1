package dev.vaterite.interop;

import dev.vaterite.variant.Variant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.variant.ImmutableMetadata;
import org.apache.parquet.variant.VariantBuilder;
import org.apache.parquet.variant.VariantConverters;

/** Reads files with the reference library, verifying their checksums. */
final class ParquetJava {
    private ParquetJava() {}

    static ParquetFileReader open(Path file, FilterCompat.Filter filter) throws IOException {
        return ParquetFileReader.open(
                new LocalInputFile(file),
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .usePageChecksumVerification(true)
                        .withRecordFilter(filter)
                        .build());
    }

    /** The column {@code v}, put together by the library's own converters. */
    static List<Variant> documents(Path file) throws IOException {
        List<Variant> documents = new ArrayList<>();
        try (ParquetFileReader reader = open(file, FilterCompat.NOOP)) {
            MessageType schema =
                    new MessageType("m", reader.getFileMetaData().getSchema().getType("v"));
            reader.setRequestedSchema(schema);
            for (PageReadStore pages = reader.readNextRowGroup(); pages != null; pages = reader.readNextRowGroup()) {
                RecordReader<Variant> records = new ColumnIOFactory()
                        .getColumnIO(schema)
                        .getRecordReader(pages, new Documents(schema.getType(0).asGroupType()));
                for (long row = 0; row < pages.getRowCount(); row++) {
                    documents.add(records.read());
                }
            }
        }
        return documents;
    }

    private static final class Documents extends RecordMaterializer<Variant> {
        private final GroupConverter root;
        private ImmutableMetadata metadata;
        private VariantBuilder builder;

        Documents(GroupType type) {
            GroupConverter variant = VariantConverters.newVariantConverter(
                    type,
                    bytes -> {
                        metadata = new ImmutableMetadata(bytes);
                        builder = new VariantBuilder(metadata);
                    },
                    step -> step.accept(builder));
            root = new GroupConverter() {
                @Override
                public Converter getConverter(int field) {
                    return variant;
                }

                @Override
                public void start() {
                    builder = null;
                }

                @Override
                public void end() {}
            };
        }

        @Override
        public Variant getCurrentRecord() {
            return builder == null ? null : Variant.of(metadata.getEncodedBuffer(), builder.encodedValue());
        }

        @Override
        public GroupConverter getRootConverter() {
            return root;
        }
    }
}
