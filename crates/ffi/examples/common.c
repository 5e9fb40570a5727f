// The helpers that tour.h declares.

#include "tour.h"

void require(int holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nlast error: %s\n", file, line, what, neonpair_last_error());
        exit(EXIT_FAILURE);
    }
}

int gave(neonpair_bytes *bytes, const uint8_t *data, size_t len) {
    int same = neonpair_bytes_len(bytes) == len && memcmp(data, CONTENTS(bytes)) == 0;
    neonpair_bytes_free(bytes);
    return same;
}

int write_file(void *file, const uint8_t *data, size_t len) {
    return fwrite(data, 1, len, file) != len;
}

int read_file(void *file, uint8_t *buffer, size_t capacity, size_t *len) {
    *len = fread(buffer, 1, capacity, file);
    return ferror(file);
}

// Where a long has 32 bits, files of over 2 GiB need fseeko and ftello instead.
int seek_file(void *file, int64_t offset, int whence, uint64_t *position) {
    if ((long)offset != offset || fseek(file, (long)offset, whence) != 0) {
        return 1;
    }
    long place = ftell(file);
    *position = (uint64_t)place;
    return place < 0;
}

FILE *file_of(const uint8_t *data, size_t len) {
    FILE *file = tmpfile();
    REQUIRE(file != NULL && write_file(file, data, len) == 0);
    rewind(file);
    return file;
}

neonpair_master_key *authority(const char *scheme, const char *curve) {
    neonpair_master_key *master;
    EXPECT(OK, neonpair_setup(scheme, curve, NULL, &master));
    return master;
}

neonpair_sender *sender_for(const neonpair_master_key *master, const char *terms) {
    neonpair_public_key *key;
    neonpair_sender *sender;
    EXPECT(OK, neonpair_master_key_public(master, &key));
    EXPECT(OK, neonpair_sender_new(key, TEXT(terms), &sender));
    neonpair_public_key_free(key);
    return sender;
}

neonpair_recipient *recipient_for(const neonpair_master_key *master, const char *terms,
                                  const neonpair_verifier *verifier) {
    neonpair_user_key *key;
    neonpair_recipient *recipient;
    EXPECT(OK, neonpair_issue(master, TEXT(terms), &key));
    const neonpair_user_key *keys[] = {key};
    EXPECT(OK, neonpair_recipient_new(keys, 1, verifier, &recipient));
    neonpair_user_key_free(key);
    return recipient;
}
