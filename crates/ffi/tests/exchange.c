// Writes or checks the files that the bindings and the command exchange.
//
// Usage: exchange write|read KEYS FOLDER
// Build: cc tests/exchange.c examples/common.c -I include -lneonpair
//
// It is a short process, and frees nothing.

#include "../examples/tour.h"

#define SPAN(span) (span).data, (span).len

enum { RANGE_START = 66000, RANGE_LEN = 10 };

static const char *keys, *folder;

static FILE *open_file(const char *parent, const char *name, const char *mode) {
    char path[4096];
    REQUIRE(snprintf(path, sizeof path, "%s/%s", parent, name) < (int)sizeof path);
    FILE *file = fopen(path, mode);
    if (file == NULL) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return file;
}

static neonpair_span load(const char *parent, const char *name) {
    FILE *file = open_file(parent, name, "rb");
    uint64_t len;
    REQUIRE(seek_file(file, 0, SEEK_END, &len) == 0);
    rewind(file);
    uint8_t *data = malloc(len + 1);
    REQUIRE(data != NULL && fread(data, 1, len, file) == len && fclose(file) == 0);
    return (neonpair_span){data, len};
}

static void save(const char *name, const neonpair_bytes *bytes) {
    FILE *file = open_file(folder, name, "wb");
    REQUIRE(write_file(file, CONTENTS(bytes)) == 0 && fclose(file) == 0);
}

static neonpair_public_key *public_key(const char *name) {
    neonpair_span stored = load(keys, name);
    neonpair_public_key *key;
    EXPECT(OK, neonpair_public_key_from_bytes(SPAN(stored), &key));
    return key;
}

static neonpair_user_key *user_key(const char *name) {
    neonpair_span stored = load(keys, name);
    neonpair_user_key *key;
    EXPECT(OK, neonpair_user_key_from_bytes(SPAN(stored), &key));
    return key;
}

static neonpair_recipient *recipient(const char *name, const neonpair_verifier *verifier) {
    const neonpair_user_key *key = user_key(name);
    neonpair_recipient *made;
    EXPECT(OK, neonpair_recipient_new(&key, 1, verifier, &made));
    return made;
}

static neonpair_element *paired(neonpair_pairing **curve) {
    neonpair_element *p, *q, *e;
    EXPECT(OK, neonpair_pairing_new("bls12-381", curve));
    EXPECT(OK, neonpair_element_hash(*curve, NEONPAIR_GROUP_G1, TEXT("exchange"), TEXT("m"), &p));
    EXPECT(OK, neonpair_element_generator(*curve, NEONPAIR_GROUP_G2, &q));
    EXPECT(OK, neonpair_pair(p, q, &e));
    return e;
}

static void write_all(neonpair_span plain) {
    neonpair_sender *doctors, *ward, *both, *from_ann;
    neonpair_signer *ann;
    neonpair_bytes *bytes;
    EXPECT(OK, neonpair_sender_new(public_key("ca/public.key"), TEXT("doctor"), &doctors));
    EXPECT(OK, neonpair_sender_new(public_key("kp/public.key"), TEXT("ward = 7"), &ward));
    EXPECT(OK, neonpair_signer_new(user_key("ann.key"), &ann));
    EXPECT(OK, neonpair_sender_also(doctors, ward, &both));
    EXPECT(OK, neonpair_sender_signed_by(both, ann, &from_ann));
    EXPECT(OK, neonpair_sender_encrypt(from_ann, SPAN(plain), TEXT("record"), &bytes));
    save("file.np", bytes);
    EXPECT(OK, neonpair_signer_sign(ann, SPAN(plain), &bytes));
    save("plain.sig", bytes);

    neonpair_channel *channel;
    EXPECT(OK, neonpair_sender_channel(doctors, &channel, &bytes));
    save("channel.np", bytes);
    EXPECT(OK, neonpair_channel_seal(channel, TEXT("72"), NO_AAD, &bytes));
    save("message.np", bytes);

    neonpair_pairing *curve;
    EXPECT(OK, neonpair_element_to_bytes(paired(&curve), 1, &bytes));
    save("pairing.bin", bytes);
}

static void read_all(neonpair_span plain) {
    static const char *const READERS[] = {"doctor.key", "kp.key"};
    neonpair_span file = load(folder, "file.np"), signature = load(folder, "plain.sig");
    neonpair_verifier *verifier;
    neonpair_bytes *opened, *name;
    EXPECT(OK, neonpair_verifier_new(public_key("pens/public.key"), &verifier));
    for (size_t i = 0; i < COUNT(READERS); i++) {
        const neonpair_recipient *reader = recipient(READERS[i], verifier);
        EXPECT(OK, neonpair_recipient_decrypt_signed(reader, SPAN(file), TEXT("record"), &opened,
                                                     &name));
        REQUIRE(gave(opened, SPAN(plain)) && gave(name, TEXT("ann")));
    }
    EXPECT(OK, neonpair_verifier_verify(verifier, SPAN(plain), SPAN(signature), &name));
    REQUIRE(gave(name, TEXT("ann")));

    const neonpair_recipient *doctor = recipient("doctor.key", NULL);
    neonpair_decryptor *input;
    uint8_t range[RANGE_LEN];
    uint64_t position;
    size_t len;
    EXPECT(OK, neonpair_recipient_decryptor(doctor, TEXT("record"), read_file, seek_file,
                                            open_file(folder, "file.np", "rb"), &input));
    EXPECT(OK, neonpair_decryptor_seek(input, RANGE_START, SEEK_SET, &position));
    EXPECT(OK, neonpair_decryptor_read(input, range, sizeof range, &len));
    REQUIRE(len == RANGE_LEN && memcmp(range, plain.data + RANGE_START, len) == 0);

    neonpair_span capsule = load(folder, "channel.np"), message = load(folder, "message.np");
    neonpair_channel *channel;
    EXPECT(OK, neonpair_recipient_channel(doctor, SPAN(capsule), &channel));
    EXPECT(OK, neonpair_channel_open(channel, SPAN(message), NO_AAD, &opened));
    REQUIRE(gave(opened, TEXT("72")));

    neonpair_span stored = load(folder, "pairing.bin");
    neonpair_pairing *curve;
    neonpair_element *own = paired(&curve), *theirs;
    int equal;
    EXPECT(OK, neonpair_element_from_bytes(curve, NEONPAIR_GROUP_GT, SPAN(stored), &theirs));
    EXPECT(OK, neonpair_element_equals(own, theirs, &equal));
    REQUIRE(equal);
}

int main(int argc, char **argv) {
    if (argc != 4 || (strcmp(argv[1], "write") != 0 && strcmp(argv[1], "read") != 0)) {
        fputs("Usage: exchange write|read KEYS FOLDER\n", stderr);
        return EXIT_FAILURE;
    }
    keys = argv[2];
    folder = argv[3];
    (strcmp(argv[1], "write") == 0 ? write_all : read_all)(load(keys, "plain"));
    return EXIT_SUCCESS;
}
