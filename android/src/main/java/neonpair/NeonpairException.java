package neonpair;

import java.io.IOException;

/**
 * Why an operation failed. The message holds no secret, and later releases may add subclasses.
 *
 * <p>It is an {@link IOException} so that streams throw the same types as the other methods.
 */
public class NeonpairException extends IOException {
    private static final long serialVersionUID = 1;

    NeonpairException(String message) {
        super(message);
    }

    /** A policy, attribute or schema is not valid, or the scheme or key does not allow it. */
    public static final class InvalidPolicy extends NeonpairException {
        private static final long serialVersionUID = 1;

        InvalidPolicy(String message) {
            super(message);
        }
    }

    /** The attributes do not satisfy the policy. The message says what is missing. */
    public static final class Unsatisfied extends NeonpairException {
        private static final long serialVersionUID = 1;

        Unsatisfied(String message) {
            super(message);
        }
    }

    /** The data belongs to another authority, scheme or curve than the key. */
    public static final class WrongAuthority extends NeonpairException {
        private static final long serialVersionUID = 1;

        WrongAuthority(String message) {
            super(message);
        }
    }

    /** The associated data differs from the sender's, or the bytes that bind it are damaged. */
    public static final class WrongAssociatedData extends NeonpairException {
        private static final long serialVersionUID = 1;

        WrongAssociatedData(String message) {
            super(message);
        }
    }

    /** The data is altered, is cut short, or is not neonpair's. */
    public static class Damaged extends NeonpairException {
        private static final long serialVersionUID = 1;

        Damaged(String message) {
            super(message);
        }
    }

    /** A key, or the header of an encrypted file, ends early. */
    public static final class Truncated extends Damaged {
        private static final long serialVersionUID = 1;

        Truncated(String message) {
            super(message);
        }
    }

    /** The data is another kind of object, such as a public key in place of a user key. */
    public static final class WrongKind extends NeonpairException {
        private static final long serialVersionUID = 1;

        WrongKind(String message) {
            super(message);
        }
    }

    /** A later format, a scheme or curve that the call lacks, or a call that the key or file cannot serve. */
    public static final class Unsupported extends NeonpairException {
        private static final long serialVersionUID = 1;

        Unsupported(String message) {
            super(message);
        }
    }

    /** A file has more rows or points than the key accepts, or something is too large. */
    public static final class LimitExceeded extends NeonpairException {
        private static final long serialVersionUID = 1;

        LimitExceeded(String message) {
            super(message);
        }
    }

    /** A signature is missing or wrong, or is by another authority or name than the one required. */
    public static final class BadSignature extends NeonpairException {
        private static final long serialVersionUID = 1;

        BadSignature(String message) {
            super(message);
        }
    }

    /** A message is of a channel that is not held. {@link Channel#idOfMessage} says which. */
    public static final class UnknownChannel extends NeonpairException {
        private static final long serialVersionUID = 1;

        UnknownChannel(String message) {
            super(message);
        }
    }
}
