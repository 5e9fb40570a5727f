package neonpair;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** An encrypted file that can be read at any position. Extend it for a remote store. */
public abstract class Source implements Closeable {
    /** For subclasses. */
    protected Source() {}

    /** The number of bytes. */
    public abstract long size() throws IOException;

    /** Reads at least one byte and up to {@code length}, and returns how many, or -1 at the end. */
    public abstract int read(long position, byte[] buffer, int offset, int length) throws IOException;

    /** By default it does nothing. */
    @Override
    public void close() throws IOException {}

    /** The bytes of an array, which is not copied. */
    public static Source of(final byte[] file) {
        Arguments.given(file, "file");
        return new Source() {
            @Override
            public long size() {
                return file.length;
            }

            @Override
            public int read(long position, byte[] buffer, int offset, int length) {
                if (position >= file.length) {
                    return -1;
                }
                int count = Math.min(length, file.length - (int) position);
                System.arraycopy(file, (int) position, buffer, offset, count);
                return count;
            }
        };
    }

    /** A whole file, which the result owns. */
    public static Source of(final FileChannel file) {
        Arguments.given(file, "file");
        return new Source() {
            @Override
            public long size() throws IOException {
                return file.size();
            }

            @Override
            public int read(long position, byte[] buffer, int offset, int length) throws IOException {
                return file.read(ByteBuffer.wrap(buffer, offset, length), position);
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }
}
