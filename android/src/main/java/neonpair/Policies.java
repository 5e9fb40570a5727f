package neonpair;

import java.util.Collection;
import java.util.List;

/** Policies and attributes, without any key. */
public final class Policies {
    private Policies() {}

    /**
     * Returns if a Waters or FABEO key with these attributes would open a file under {@code policy}.
     *
     * @throws NeonpairException.Unsatisfied if it would not
     * @throws NeonpairException.InvalidPolicy if those schemes refuse the policy or an attribute
     */
    public static void check(String policy, Collection<String> attributes) throws NeonpairException {
        Native.check(Arguments.utf8(policy, "policy"), Arguments.attributes(attributes), null);
    }

    /** The same for an {@code fe} authority with this {@code schema}, in TOML. */
    public static void check(String policy, Collection<String> attributes, String schema)
            throws NeonpairException {
        Native.check(
                Arguments.utf8(policy, "policy"),
                Arguments.attributes(attributes),
                Arguments.utf8(schema, "schema"));
    }

    /**
     * Warnings about text that is valid but probably not what its writer meant, such as {@code
     * dept = R&D}. Encrypting and issuing give none, so call this on what a person typed.
     *
     * @param policy null to ask about the attributes alone
     * @param attributes empty to ask about the policy alone
     * @throws NeonpairException.InvalidPolicy if the policy or an attribute is not valid
     */
    public static List<String> warnings(String policy, Collection<String> attributes)
            throws NeonpairException {
        byte[] text = policy == null ? null : Arguments.utf8(policy, "policy");
        return Arguments.texts(Native.warnings(text, Arguments.attributes(attributes), null));
    }

    /** The same for the universe of a {@code waters-small} authority. */
    public static List<String> universeWarnings(String universe) throws NeonpairException {
        return Arguments.texts(Native.warnings(null, new byte[0][], Arguments.utf8(universe, "universe")));
    }

    /**
     * A policy that also requires {@code further}, and that shuts out the keys with the {@code revoked}
     * serials.
     *
     * @param further null to require nothing more
     */
    public static String narrow(String policy, String further, long... revoked) throws NeonpairException {
        return Arguments.text(
                Native.narrow(
                        Arguments.utf8(policy, "policy"),
                        further == null ? null : Arguments.utf8(further, "further"),
                        Arguments.given(revoked, "revoked")));
    }

    /**
     * The text attribute {@code name = value}, quoted so that it can go into a policy or a key
     * whoever chose the two strings.
     */
    public static String textAttribute(String name, String value) throws NeonpairException {
        return Arguments.text(
                Native.textAttribute(Arguments.utf8(name, "name"), Arguments.utf8(value, "value")));
    }
}
