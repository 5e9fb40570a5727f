// Standard BLS signatures, and their aggregation. They are always on BLS12-381.

#include "tour.h"

// Signs with a new key, which is stored and loaded on the way.
static neonpair_bytes *signed_by_new_key(const char *message, neonpair_bls_proven_key **proven) {
    neonpair_bls_key *key;
    neonpair_bytes *secret, *public_key, *proof, *signature;
    EXPECT(OK, neonpair_bls_key_generate(&key));
    EXPECT(OK, neonpair_bls_key_public(key, &public_key));
    EXPECT(OK, neonpair_bls_key_prove_possession(key, &proof));
    EXPECT(OK, neonpair_bls_key_to_bytes(key, &secret));
    neonpair_bls_key_free(key);

    EXPECT(OK, neonpair_bls_key_from_bytes(CONTENTS(secret), &key));
    EXPECT(OK, neonpair_bls_sign(key, TEXT(message), &signature));
    EXPECT(OK, neonpair_bls_verify(CONTENTS(public_key), TEXT(message), CONTENTS(signature)));
    EXPECT(SIGNATURE, neonpair_bls_verify(CONTENTS(public_key), TEXT("no"), CONTENTS(signature)));
    EXPECT(SIGNATURE, neonpair_bls_proven_key_new(CONTENTS(public_key), CONTENTS(signature), proven));
    EXPECT(OK, neonpair_bls_proven_key_new(CONTENTS(public_key), CONTENTS(proof), proven));

    neonpair_bls_key_free(key);
    neonpair_bytes_free(secret);
    neonpair_bytes_free(proof);
    neonpair_bytes_free(public_key);
    return signature;
}

void tour_bls(const char *curve) {
    (void)curve;
    neonpair_bls_proven_key *ann, *bob;
    neonpair_bytes *first = signed_by_new_key("block 1", &ann);
    neonpair_bytes *second = signed_by_new_key("block 2", &bob), *both;
    const neonpair_span signatures[] = {{CONTENTS(first)}, {CONTENTS(second)}};
    EXPECT(OK, neonpair_bls_aggregate(signatures, 2, &both));

    const neonpair_span messages[] = {{TEXT("block 1")}, {TEXT("block 2")}};
    const neonpair_bls_proven_key *keys[] = {ann, bob}, *swapped[] = {bob, ann};
    EXPECT(OK, neonpair_bls_verify_aggregate(keys, messages, 2, CONTENTS(both)));
    EXPECT(SIGNATURE, neonpair_bls_verify_aggregate(swapped, messages, 2, CONTENTS(both)));
    EXPECT(SIGNATURE, neonpair_bls_verify_aggregate(NULL, NULL, 0, CONTENTS(both)));

    neonpair_bytes_free(both);
    neonpair_bytes_free(second);
    neonpair_bytes_free(first);
    neonpair_bls_proven_key_free(bob);
    neonpair_bls_proven_key_free(ann);
}
