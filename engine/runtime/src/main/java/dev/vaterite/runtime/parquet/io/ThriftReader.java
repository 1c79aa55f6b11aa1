package dev.vaterite.runtime.parquet.io;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.SmallObjects;
import dev.vaterite.variant.VateriteException;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/** Reads Thrift structures from a file, refusing lengths that it cannot hold. */
public final class ThriftReader {

    private ThriftReader() {}

    /**
     * Fills a structure from the bytes at {@code position}, and returns the position after them.
     *
     * @param limit where the structure ends at the latest
     * @param what its name in an error
     */
    public static long read(TBase<?, ?> structure, FileWindow file, long position, long limit, String what) {
        long end = Math.min(limit, file.fileSize());
        Transport transport = new Transport(file, position, end);
        try {
            long available = Math.max(0, end - position);
            structure.read(new TCompactProtocol(transport, available, available));
        } catch (VateriteException e) {
            throw e;
        } catch (TException | RuntimeException e) {
            // Thrift's messages quote whole structures, so they stay in the cause.
            throw new VateriteException(
                    ErrorCode.DAMAGED_FILE, what + " is damaged, or uses a feature that is unknown", e);
        }
        return transport.position;
    }

    private static final class Transport extends TTransport {

        private static final int HEAP_PER_BYTE = 16;

        private final FileWindow file;
        private final long limit;
        private final SmallObjects structures = new SmallObjects();
        private long position;

        Transport(FileWindow file, long position, long limit) {
            this.file = file;
            this.position = position;
            this.limit = limit;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws TTransportException {
            checkReadBytesAvailable(length);
            int source = file.moveTo(position, length, limit);
            if (length == 1) {
                target[offset] = file.bytes()[source];
            } else {
                System.arraycopy(file.bytes(), source, target, offset, length);
            }
            position += length;
            structures.add((long) HEAP_PER_BYTE * length);
            return length;
        }

        @Override
        public void checkReadBytesAvailable(long length) throws TTransportException {
            if (length > limit - position) {
                throw new TTransportException(TTransportException.END_OF_FILE);
            }
            Heap.require(Integer.BYTES * length);
        }

        @Override
        public TConfiguration getConfiguration() {
            return TConfiguration.DEFAULT;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void write(byte[] source, int offset, int length) throws TTransportException {
            throw new TTransportException("read only");
        }

        @Override
        public void updateKnownMessageSize(long size) {}

        @Override
        public void resetMessageSizeAndConsumedBytes(long size) {}

        @Override
        public void open() {}

        @Override
        public void close() {}
    }
}
