package neonpair;

import java.io.IOException;
import java.io.InputStream;

/** A position in a {@link Source}. The native library calls the three methods that move it. */
final class Cursor extends InputStream {
    private final Source source;
    private long position;

    Cursor(Source source) {
        this.source = source;
    }

    long fromStart(long offset) {
        position = offset;
        return position;
    }

    long fromHere(long offset) {
        return fromStart(position + offset);
    }

    long fromEnd(long offset) throws IOException {
        return fromStart(source.size() + offset);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = length == 0 ? 0 : source.read(position, buffer, offset, length);
        position += Math.max(count, 0);
        return count;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
