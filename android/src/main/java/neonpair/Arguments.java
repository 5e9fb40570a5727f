package neonpair;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Checks and converts what crosses to the native library. */
final class Arguments {
    static final byte[] EMPTY = {};

    private Arguments() {}

    static <T> T given(T argument, String name) {
        return Objects.requireNonNull(argument, name);
    }

    /** {@code getBytes} would turn a lone surrogate into "?", and so make different names equal. */
    static byte[] utf8(String text, String name) {
        try {
            ByteBuffer encoded =
                    StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(given(text, name)));
            byte[] bytes = new byte[encoded.remaining()];
            encoded.get(bytes);
            return bytes;
        } catch (CharacterCodingException cause) {
            throw new IllegalArgumentException(name + " has a lone surrogate", cause);
        }
    }

    static byte[][] attributes(Collection<String> attributes) {
        String[] texts = given(attributes, "attributes").toArray(new String[0]);
        byte[][] encoded = new byte[texts.length][];
        for (int i = 0; i < texts.length; i++) {
            encoded[i] = utf8(texts[i], "an attribute");
        }
        return encoded;
    }

    static byte[] curve(Curve curve) {
        return utf8(given(curve, "curve").name(), "curve");
    }

    static String text(byte[] utf8) {
        return new String(utf8, StandardCharsets.UTF_8);
    }

    static List<String> texts(byte[][] encoded) {
        List<String> texts = new ArrayList<>();
        for (byte[] utf8 : encoded) {
            texts.add(text(utf8));
        }
        return texts;
    }

    static Handle handle(Resource resource, String name) {
        return given(resource, name).handle;
    }

    static Handle[] handles(Resource[] resources, String name) {
        Handle[] handles = new Handle[given(resources, name).length];
        for (int i = 0; i < handles.length; i++) {
            handles[i] = handle(resources[i], name);
        }
        return handles;
    }

    static byte[][] arrays(Collection<byte[]> list, String name) {
        byte[][] arrays = given(list, name).toArray(new byte[0][]);
        for (byte[] array : arrays) {
            given(array, name);
        }
        return arrays;
    }

    static void checkPaired(Object[] firsts, Object[] seconds) {
        if (firsts.length != seconds.length) {
            throw new IllegalArgumentException(
                    "the two lists differ in length: " + firsts.length + " and " + seconds.length);
        }
    }

    static void checkRange(byte[] array, int offset, int length) {
        if (offset < 0 || length < 0 || length > array.length - offset) {
            throw new IndexOutOfBoundsException(
                    length + " bytes at " + offset + ", in an array of " + array.length);
        }
    }
}
