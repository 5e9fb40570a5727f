// Senders and recipients: each kind of terms, prepared keys, the KEM, and several readers.

#include "tour.h"

// Whether the recipient opens a new file of the sender's, whose length was known beforehand.
static int reaches(const neonpair_sender *sender, const neonpair_recipient *recipient) {
    neonpair_bytes *file, *opened;
    uint64_t len;
    EXPECT(OK, neonpair_sender_ciphertext_len(sender, strlen("pulse 72"), &len));
    EXPECT(OK, neonpair_sender_encrypt(sender, TEXT("pulse 72"), TEXT("record"), &file));
    REQUIRE(neonpair_bytes_len(file) == len);
    neonpair_status status =
        neonpair_recipient_decrypt(recipient, CONTENTS(file), TEXT("record"), &opened);
    neonpair_bytes_free(file);
    REQUIRE(status == NEONPAIR_STATUS_UNSATISFIED || gave(opened, TEXT("pulse 72")));
    return status == NEONPAIR_STATUS_OK;
}

static void bare_kem(const neonpair_sender *sender, const neonpair_recipient *recipient) {
    neonpair_bytes *secret, *capsule, *found;
    EXPECT(OK, neonpair_sender_encapsulate(sender, TEXT("session"), &secret, &capsule));
    REQUIRE(neonpair_bytes_len(secret) == 32);
    EXPECT(OK, neonpair_recipient_decapsulate(recipient, CONTENTS(capsule), TEXT("session"), &found));
    REQUIRE(gave(found, CONTENTS(secret)));
    EXPECT(OK, neonpair_recipient_decapsulate(recipient, CONTENTS(capsule), NO_AAD, &found));
    REQUIRE(!gave(found, CONTENTS(secret)));
    neonpair_bytes_free(capsule);
    neonpair_bytes_free(secret);
}

// Prepared keys work with plain ones, in both directions.
static void prepared(const char *scheme, const char *curve, const char *in_key, const char *in_file,
                     const char *in_other_key) {
    const neonpair_span keys = {TEXT(in_key)}, files = {TEXT(in_file)};
    neonpair_master_key *master = authority(scheme, curve), *fast_master;
    neonpair_public_key *public_key, *fast_public;
    neonpair_user_key *user, *fast_user;
    EXPECT(OK, neonpair_master_key_prepared(master, &keys, 1, &fast_master));
    EXPECT(OK, neonpair_master_key_public(master, &public_key));
    EXPECT(OK, neonpair_public_key_prepared(public_key, &files, 1, &fast_public));
    EXPECT(OK, neonpair_issue(fast_master, TEXT(in_key), &user));
    EXPECT(OK, neonpair_user_key_prepared(user, &files, 1, &fast_user));

    neonpair_sender *sender = sender_for(master, in_file), *fast_sender;
    neonpair_recipient *recipient = recipient_for(master, in_key, NULL), *fast_recipient;
    neonpair_recipient *stranger = recipient_for(master, in_other_key, NULL);
    const neonpair_user_key *ring[] = {fast_user};
    EXPECT(OK, neonpair_sender_new(fast_public, TEXT(in_file), &fast_sender));
    EXPECT(OK, neonpair_recipient_new(ring, 1, NULL, &fast_recipient));
    neonpair_user_key_free(fast_user);
    neonpair_user_key_free(user);
    neonpair_public_key_free(fast_public);
    neonpair_public_key_free(public_key);
    neonpair_master_key_free(fast_master);
    neonpair_master_key_free(master);

    REQUIRE(reaches(sender, fast_recipient) && !reaches(sender, stranger));
    bare_kem(fast_sender, recipient);
    neonpair_recipient_free(stranger);
    neonpair_recipient_free(fast_recipient);
    neonpair_recipient_free(recipient);
    neonpair_sender_free(fast_sender);
    neonpair_sender_free(sender);
}

static void several_readers(const char *curve) {
    neonpair_master_key *hospital = authority("fabeo", curve), *post = authority("bf-ibe", curve);
    neonpair_sender *doctors = sender_for(hospital, "doctor"), *bob = sender_for(post, "bob");
    neonpair_sender *both, *batch;
    EXPECT(OK, neonpair_sender_also(doctors, bob, &both));
    EXPECT(OK, neonpair_sender_shared(both, &batch));
    neonpair_bytes *secret, *capsule;
    EXPECT(UNSUPPORTED, neonpair_sender_encapsulate(both, NO_AAD, &secret, &capsule));
    REQUIRE(secret == NULL && capsule == NULL);
    neonpair_sender_free(both);

    // Bob is a nurse, so only his second key opens the batch.
    neonpair_user_key *badge, *name;
    neonpair_recipient *doctor = recipient_for(hospital, "doctor", NULL), *nurse;
    EXPECT(OK, neonpair_issue(hospital, TEXT("nurse"), &badge));
    EXPECT(OK, neonpair_issue(post, TEXT("bob"), &name));
    const neonpair_user_key *ring[] = {badge, name};
    EXPECT(OK, neonpair_recipient_new(ring, COUNT(ring), NULL, &nurse));
    REQUIRE(reaches(batch, doctor) && reaches(batch, nurse) && reaches(batch, nurse));
    REQUIRE(!reaches(doctors, nurse));

    neonpair_recipient_free(nurse);
    neonpair_recipient_free(doctor);
    neonpair_user_key_free(name);
    neonpair_user_key_free(badge);
    neonpair_sender_free(batch);
    neonpair_sender_free(bob);
    neonpair_sender_free(doctors);
    neonpair_master_key_free(post);
    neonpair_master_key_free(hospital);
}

void tour_senders(const char *curve) {
    prepared("waters", curve, "doctor, east", "doctor and east", "doctor, west");
    prepared("fabeo-kp", curve, "scan and east", "scan, east", "scan and west");
    prepared("bf-ibe", curve, "bob", "bob", "Bob");
    several_readers(curve);
}
