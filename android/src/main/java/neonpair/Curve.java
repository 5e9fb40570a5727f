package neonpair;

/** The curve of a new authority. SECURITY.md gives the strength of each. Later releases may add curves. */
public enum Curve {
    /** Choose this unless you have a reason not to. */
    BN462,
    /** The fastest, and the weakest. */
    BN254,
    /** The slowest, and the strongest. */
    BN638,
    /** Faster than BN462, and a little weaker. A {@link Summary} calls it "BLS12381". */
    BLS12_381
}
