package dev.vaterite.runtime.write.format;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import java.util.List;
import java.util.function.UnaryOperator;

/** One way to write one query's rows. A file is a series of pieces, which are encoded independently. */
public interface OutputFormat {
    /** How the files of a folder are named after their dot. */
    String extension();

    /** How much goes into one piece. */
    Extent piece();

    /** How much of a file's start {@link #newFile} wants to see. */
    Extent sample();

    /** The work that needs no particular order, done as the rows are read. The result is for one thread. */
    UnaryOperator<Batch> newPreparation();

    /** The types of the columns that the preparation gives. */
    List<DataType> preparedTypes();

    /** An encoder for prepared rows, given the first of them. */
    FileEncoder newFile(List<Batch> sample);
}
