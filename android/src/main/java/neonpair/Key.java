package neonpair;

/** A key. It never changes. */
public abstract class Key extends Resource {
    Key(long id) {
        this(id, Handle.MEDIUM);
    }

    Key(long id, int size) {
        super(new Handle(id, size));
    }

    /** The stored form. It is not encrypted, so clear the array if the key is secret. */
    public abstract byte[] toBytes();
}
