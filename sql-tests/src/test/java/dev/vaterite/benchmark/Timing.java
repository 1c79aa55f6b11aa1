package dev.vaterite.benchmark;

/**
 * One statement in one engine, in milliseconds.
 *
 * @param answer a digest of the rows, or the error
 */
record Timing(double first, double warm, String answer) {
    static Timing parse(String line) {
        String[] parts = line.split("\t", 3);
        return new Timing(Double.parseDouble(parts[0]), Double.parseDouble(parts[1]), parts[2]);
    }

    String line() {
        return first + "\t" + warm + "\t" + answer.replaceAll("\\s+", " ");
    }
}
