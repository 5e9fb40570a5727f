// Signatures by name: apart from what they sign, and inside encrypted files.

#include "tour.h"

static void detached(const neonpair_signer *ann, const neonpair_verifier *anyone) {
    neonpair_bytes *signature, *name;
    FILE *file = file_of(TEXT("report"));
    EXPECT(OK, neonpair_signer_sign(ann, TEXT("report"), &signature));
    EXPECT(OK, neonpair_verifier_verify_stream(anyone, read_file, file, CONTENTS(signature), &name));
    REQUIRE(gave(name, TEXT("ann")));
    neonpair_bytes_free(signature);

    rewind(file);
    EXPECT(OK, neonpair_signer_sign_stream(ann, read_file, file, &signature));
    EXPECT(SIGNATURE, neonpair_verifier_verify(anyone, TEXT("retort"), CONTENTS(signature), &name));
    EXPECT(OK, neonpair_verifier_verify(anyone, TEXT("report"), CONTENTS(signature), &name));
    REQUIRE(gave(name, TEXT("ann")));

    neonpair_verifier *bob;
    EXPECT(OK, neonpair_verifier_only(anyone, TEXT("bob"), &bob));
    EXPECT(SIGNATURE, neonpair_verifier_verify(bob, TEXT("report"), CONTENTS(signature), &name));
    neonpair_verifier_free(bob);
    neonpair_bytes_free(signature);
    fclose(file);
}

static void enclosed(const char *curve, const neonpair_signer *ann, const neonpair_verifier *anyone) {
    neonpair_master_key *master = authority("fabeo", curve);
    neonpair_sender *anonymous = sender_for(master, "doctor"), *from_ann;
    neonpair_recipient *doctor = recipient_for(master, "doctor", anyone);
    neonpair_bytes *file, *opened, *name;
    EXPECT(OK, neonpair_sender_encrypt(anonymous, TEXT("report"), NO_AAD, &file));
    EXPECT(SIGNATURE, neonpair_recipient_decrypt(doctor, CONTENTS(file), NO_AAD, &opened));
    neonpair_bytes_free(file);

    EXPECT(OK, neonpair_sender_signed_by(anonymous, ann, &from_ann));
    EXPECT(OK, neonpair_sender_encrypt(from_ann, TEXT("report"), NO_AAD, &file));
    EXPECT(OK, neonpair_recipient_decrypt_signed(doctor, CONTENTS(file), NO_AAD, &opened, &name));
    REQUIRE(gave(opened, TEXT("report")) && gave(name, TEXT("ann")));

    // A stream learns the name at its end.
    FILE *stored = file_of(CONTENTS(file));
    neonpair_decryptor *input;
    uint8_t piece[4];
    size_t len;
    EXPECT(OK, neonpair_recipient_decryptor(doctor, NO_AAD, read_file, NULL, stored, &input));
    EXPECT(STATE, neonpair_decryptor_signer(input, &name));
    do {
        EXPECT(OK, neonpair_decryptor_read(input, piece, sizeof piece, &len));
    } while (len > 0);
    EXPECT(OK, neonpair_decryptor_signer(input, &name));
    REQUIRE(gave(name, TEXT("ann")));

    neonpair_decryptor_free(input);
    fclose(stored);
    neonpair_bytes_free(file);
    neonpair_recipient_free(doctor);
    neonpair_sender_free(from_ann);
    neonpair_sender_free(anonymous);
    neonpair_master_key_free(master);
}

void tour_signatures(const char *curve) {
    neonpair_master_key *master = authority("cha-cheon", curve);
    neonpair_public_key *public_key;
    neonpair_user_key *key;
    neonpair_signer *ann;
    neonpair_verifier *anyone;
    EXPECT(OK, neonpair_issue(master, TEXT("ann"), &key));
    EXPECT(OK, neonpair_signer_new(key, &ann));
    EXPECT(OK, neonpair_master_key_public(master, &public_key));
    EXPECT(OK, neonpair_verifier_new(public_key, &anyone));
    neonpair_user_key_free(key);
    neonpair_public_key_free(public_key);
    neonpair_master_key_free(master);

    detached(ann, anyone);
    enclosed(curve, ann, anyone);
    neonpair_verifier_free(anyone);
    neonpair_signer_free(ann);
}
