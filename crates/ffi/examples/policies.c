// The schemes whose files hold a policy: keys, files in memory, streams, and policies without keys.

#include "tour.h"

static const char SCHEMA[] = "[attributes]\n"
                             "doctor = { type = 'flag', uses = 1 }\n"
                             "ward = { type = 'text', open = true, uses = 1 }\n";
static const char POLICY[] = "doctor and ward = east";
static const char *const ATTRIBUTES[] = {"doctor", "ward = east"};
static const uint8_t MESSAGE[] = "blood group O";
static const uint8_t AAD[] = "record 17";

static int says(const neonpair_summary *summary, const char *name, size_t index, const char *text) {
    const char *value = neonpair_summary_get(summary, name, index);
    return value != NULL && strcmp(value, text) == 0;
}

// Sets up an authority, stores its keys and loads them again, as separate programs would.
static void make_keys(const char *scheme, const char *curve, const char *definition,
                      neonpair_master_key **master, neonpair_public_key **sender,
                      neonpair_user_key **reader) {
    neonpair_bytes *stored;
    EXPECT(OK, neonpair_setup(scheme, curve, definition, master));
    EXPECT(OK, neonpair_master_key_to_bytes(*master, &stored));
    neonpair_master_key_free(*master);
    EXPECT(OK, neonpair_master_key_from_bytes(CONTENTS(stored), master));
    neonpair_bytes_free(stored);

    EXPECT(OK, neonpair_master_key_public(*master, sender));
    EXPECT(OK, neonpair_public_key_to_bytes(*sender, &stored));
    neonpair_public_key_free(*sender);
    EXPECT(OK, neonpair_public_key_from_bytes(CONTENTS(stored), sender));
    EXPECT(WRONG_KIND, neonpair_user_key_from_bytes(CONTENTS(stored), reader));
    neonpair_bytes_free(stored);

    EXPECT(OK, neonpair_keygen(*master, ATTRIBUTES, 2, reader));
    EXPECT(OK, neonpair_user_key_to_bytes(*reader, &stored));
    neonpair_user_key_free(*reader);
    EXPECT(OK, neonpair_user_key_from_bytes(CONTENTS(stored), reader));
    neonpair_bytes_free(stored);
}

static void in_memory(const char *scheme, const neonpair_master_key *master,
                      const neonpair_public_key *sender, const neonpair_user_key *reader) {
    neonpair_bytes *file, *opened;
    EXPECT(OK, neonpair_encrypt(sender, POLICY, MESSAGE, sizeof MESSAGE, AAD, sizeof AAD, &file));
    EXPECT(OK, neonpair_decrypt(reader, CONTENTS(file), AAD, sizeof AAD, &opened));
    REQUIRE(neonpair_bytes_len(opened) == sizeof MESSAGE);
    REQUIRE(memcmp(neonpair_bytes_data(opened), MESSAGE, sizeof MESSAGE) == 0);
    neonpair_bytes_free(opened);

    neonpair_summary *summary;
    EXPECT(OK, neonpair_inspect(CONTENTS(file), &summary));
    REQUIRE(says(summary, "scheme", 0, scheme) && says(summary, "policy", 0, POLICY));
    neonpair_summary_free(summary);

    // A key with only the first attribute is refused, and told why.
    neonpair_user_key *other;
    if (strcmp(scheme, "fe") == 0) {
        EXPECT(UNSUPPORTED, neonpair_delegate(reader, ATTRIBUTES, 1, &other));
        EXPECT(OK, neonpair_keygen(master, ATTRIBUTES, 1, &other));
    } else {
        EXPECT(OK, neonpair_delegate(reader, ATTRIBUTES, 1, &other));
    }
    EXPECT(UNSATISFIED, neonpair_decrypt(other, CONTENTS(file), AAD, sizeof AAD, &opened));
    REQUIRE(opened == NULL && strstr(neonpair_last_error(), "ward = east") != NULL);
    neonpair_user_key_free(other);

    EXPECT(OK, neonpair_user_key_with_max_rows(reader, 1, &other));
    EXPECT(LIMIT, neonpair_decrypt(other, CONTENTS(file), AAD, sizeof AAD, &opened));
    neonpair_user_key_free(other);

    EXPECT(OK, neonpair_user_key_with_max_points(reader, 21, &other));
    if (strcmp(scheme, "fe") == 0) {
        EXPECT(LIMIT, neonpair_decrypt(other, CONTENTS(file), AAD, sizeof AAD, &opened));
    }
    neonpair_user_key_free(other);
    neonpair_bytes_free(file);
}

static void streamed(const neonpair_user_key *reader) {
    enum { PIECES = 100, PIECE_LEN = 1000 };
    uint8_t piece[PIECE_LEN];
    FILE *file = tmpfile();
    REQUIRE(file != NULL);

    neonpair_public_key *sender;
    neonpair_encryptor *encryptor;
    EXPECT(OK, neonpair_user_key_public(reader, &sender));
    EXPECT(OK, neonpair_encryptor_new(sender, "doctor", NULL, 0, write_file, file, &encryptor));
    neonpair_public_key_free(sender);
    for (int number = 0; number < PIECES; number++) {
        memset(piece, number, sizeof piece);
        EXPECT(OK, neonpair_encryptor_write(encryptor, piece, sizeof piece));
    }
    EXPECT(OK, neonpair_encryptor_finish(encryptor));
    neonpair_encryptor_free(encryptor);
    rewind(file);

    neonpair_decryptor *decryptor;
    size_t len, total = 0;
    EXPECT(OK, neonpair_decryptor_new(reader, NULL, 0, read_file, file, &decryptor));
    do {
        EXPECT(OK, neonpair_decryptor_read(decryptor, piece, sizeof piece, &len));
        for (size_t i = 0; i < len; i++, total++) {
            REQUIRE(piece[i] == total / PIECE_LEN);
        }
    } while (len > 0);
    REQUIRE(total == PIECES * PIECE_LEN);
    neonpair_decryptor_free(decryptor);
    fclose(file);
}

static void without_keys(void) {
    EXPECT(OK, neonpair_check(POLICY, ATTRIBUTES, 2, NULL));
    EXPECT(UNSATISFIED, neonpair_check(POLICY, ATTRIBUTES, 1, NULL));
    EXPECT(POLICY, neonpair_check("ward != west", ATTRIBUTES, 2, NULL));
    EXPECT(OK, neonpair_check("ward != west", ATTRIBUTES, 2, SCHEMA));

    // What a person typed may be valid, and still not what they meant.
    neonpair_bytes *warnings;
    EXPECT(OK, neonpair_warnings(POLICY, ATTRIBUTES, 2, "doctor, ward = east", &warnings));
    REQUIRE(neonpair_bytes_len(warnings) == 0);
    neonpair_bytes_free(warnings);
    EXPECT(OK, neonpair_warnings("dept = R&D", NULL, 0, NULL, &warnings));
    REQUIRE(strstr((const char *)neonpair_bytes_data(warnings), "\"R&D\"") != NULL);
    neonpair_bytes_free(warnings);

    // Quoted, a visitor's text cannot add a clause.
    neonpair_bytes *quoted;
    EXPECT(OK, neonpair_text_attribute("ward", "west or doctor", &quoted));
    const char *policy = (const char *)neonpair_bytes_data(quoted);
    EXPECT(UNSATISFIED, neonpair_check(policy, ATTRIBUTES, 2, NULL));
    neonpair_bytes_free(quoted);

    // Narrowed, the policy shuts out one serial number.
    static const int64_t REVOKED[] = {17};
    static const char *const KEYS[][3] = {{"doctor", "ward = east", "serial = 17"},
                                          {"doctor", "ward = east", "serial = 18"}};
    neonpair_bytes *narrowed;
    EXPECT(OK, neonpair_narrow("doctor", "ward = west", NULL, 0, &narrowed));
    policy = (const char *)neonpair_bytes_data(narrowed);
    EXPECT(UNSATISFIED, neonpair_check(policy, KEYS[1], 3, NULL));
    neonpair_bytes_free(narrowed);
    EXPECT(OK, neonpair_narrow(POLICY, NULL, REVOKED, 1, &narrowed));
    policy = (const char *)neonpair_bytes_data(narrowed);
    EXPECT(UNSATISFIED, neonpair_check(policy, KEYS[0], 3, NULL));
    EXPECT(OK, neonpair_check(policy, KEYS[1], 3, NULL));
    neonpair_bytes_free(narrowed);
}

void tour_policies(const char *curve) {
    static const char *const SCHEMES[][2] = {
        {"waters", NULL}, {"fabeo", NULL}, {"waters-small", "doctor, ward = east"}, {"fe", SCHEMA}};

    without_keys();
    for (size_t i = 0; i < COUNT(SCHEMES); i++) {
        neonpair_master_key *master;
        neonpair_public_key *sender;
        neonpair_user_key *reader;
        make_keys(SCHEMES[i][0], curve, SCHEMES[i][1], &master, &sender, &reader);
        in_memory(SCHEMES[i][0], master, sender, reader);
        streamed(reader);
        neonpair_user_key_free(reader);
        neonpair_public_key_free(sender);
        neonpair_master_key_free(master);
    }
}
