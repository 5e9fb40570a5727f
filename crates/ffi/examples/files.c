// Stored files: reading a range, and changing their readers.

#include "tour.h"

enum { PIECES = 70, PIECE_LEN = 1000 };

static void ranges(const neonpair_sender *sender, const neonpair_recipient *recipient) {
    uint8_t piece[PIECE_LEN];
    FILE *file = file_of(TEXT(""));
    neonpair_encryptor *encryptor;
    EXPECT(OK, neonpair_sender_encryptor(sender, NO_AAD, write_file, file, &encryptor));
    for (int number = 0; number < PIECES; number++) {
        memset(piece, number, sizeof piece);
        EXPECT(OK, neonpair_encryptor_write(encryptor, piece, sizeof piece));
    }
    EXPECT(OK, neonpair_encryptor_finish(encryptor));
    neonpair_encryptor_free(encryptor);
    rewind(file);

    neonpair_decryptor *input;
    uint64_t position;
    size_t len;
    EXPECT(OK, neonpair_recipient_decryptor(recipient, NO_AAD, read_file, seek_file, file, &input));
    EXPECT(OK, neonpair_decryptor_seek(input, 0, SEEK_END, &position));
    REQUIRE(position == PIECES * PIECE_LEN);
    EXPECT(OK, neonpair_decryptor_seek(input, 67 * PIECE_LEN - 1, SEEK_SET, &position));
    EXPECT(OK, neonpair_decryptor_read(input, piece, 2, &len));
    REQUIRE(len == 2 && piece[0] == 66 && piece[1] == 67);
    EXPECT(OK, neonpair_decryptor_seek(input, -60 * PIECE_LEN, SEEK_CUR, &position));
    EXPECT(OK, neonpair_decryptor_read(input, piece, 1, &len));
    REQUIRE(position == 7 * PIECE_LEN + 1 && len == 1 && piece[0] == 7);
    EXPECT(ARGUMENT, neonpair_decryptor_seek(input, -8 * PIECE_LEN, SEEK_CUR, &position));
    neonpair_decryptor_free(input);

    rewind(file);
    EXPECT(OK, neonpair_recipient_decryptor(recipient, NO_AAD, read_file, NULL, file, &input));
    EXPECT(UNSUPPORTED, neonpair_decryptor_seek(input, 0, SEEK_END, &position));
    neonpair_decryptor_free(input);

    // A file that has grown is refused, whatever the range.
    REQUIRE(fseek(file, 0, SEEK_END) == 0 && fputc(0, file) == 0);
    rewind(file);
    EXPECT(OK, neonpair_recipient_decryptor(recipient, NO_AAD, read_file, seek_file, file, &input));
    EXPECT(DAMAGED, neonpair_decryptor_seek(input, 1, SEEK_SET, &position));
    neonpair_decryptor_free(input);
    fclose(file);
}

static int opens(const neonpair_recipient *recipient, const neonpair_bytes *file) {
    neonpair_bytes *opened;
    neonpair_status status = neonpair_recipient_decrypt(recipient, CONTENTS(file), NO_AAD, &opened);
    return status == NEONPAIR_STATUS_OK && gave(opened, TEXT("scan"));
}

// Whether two files end alike, as they do if their contents are under one key.
static int same_payload(const neonpair_bytes *a, const neonpair_bytes *b) {
    return memcmp(neonpair_bytes_data(a) + neonpair_bytes_len(a) - 16,
                  neonpair_bytes_data(b) + neonpair_bytes_len(b) - 16, 16) == 0;
}

static void rewrapped_stream(const neonpair_sender *sender, const neonpair_recipient *before,
                             const neonpair_recipient *after, const neonpair_bytes *file) {
    FILE *from = file_of(CONTENTS(file)), *to = file_of(TEXT(""));
    EXPECT(OK, neonpair_rewrap_stream(sender, before, NULL, NO_AAD, read_file, from, write_file, to));
    rewind(to);
    neonpair_decryptor *input;
    uint8_t text[8];
    size_t len;
    EXPECT(OK, neonpair_recipient_decryptor(after, NO_AAD, read_file, NULL, to, &input));
    EXPECT(OK, neonpair_decryptor_read(input, text, sizeof text, &len));
    REQUIRE(len == 4 && memcmp(text, "scan", len) == 0);
    neonpair_decryptor_free(input);
    fclose(to);
    fclose(from);
}

void tour_files(const char *curve) {
    neonpair_master_key *hospital = authority("fabeo", curve), *post = authority("bf-ibe", curve);
    neonpair_sender *doctors = sender_for(hospital, "doctor"), *to_bob = sender_for(post, "bob");
    neonpair_sender *nurses = sender_for(hospital, "nurse"), *both;
    neonpair_recipient *doctor = recipient_for(hospital, "doctor", NULL);
    neonpair_recipient *nurse = recipient_for(hospital, "nurse", NULL);
    neonpair_recipient *bob = recipient_for(post, "bob", NULL);
    ranges(doctors, doctor);

    // Nurses take the place of doctors, and Bob stays.
    neonpair_bytes *file, *changed;
    EXPECT(OK, neonpair_sender_also(doctors, to_bob, &both));
    EXPECT(OK, neonpair_sender_encrypt(both, TEXT("scan"), NO_AAD, &file));
    EXPECT(UNSATISFIED, neonpair_rewrap(nurses, nurse, NULL, CONTENTS(file), NO_AAD, &changed));
    EXPECT(OK, neonpair_rewrap(nurses, doctor, NULL, CONTENTS(file), NO_AAD, &changed));
    REQUIRE(opens(nurse, changed) && opens(bob, changed) && !opens(doctor, changed));
    REQUIRE(same_payload(file, changed));
    neonpair_bytes_free(changed);
    rewrapped_stream(nurses, doctor, nurse, file);

    // Bob's authority is dropped, and the contents get a new key.
    neonpair_summary *summary;
    EXPECT(OK, neonpair_inspect(CONTENTS(file), &summary));
    const char *partner = neonpair_summary_get(summary, "also", 0);
    const neonpair_rewrapping options = {.fresh = 1, .drop = &partner, .drop_count = 1};
    EXPECT(OK, neonpair_rewrap(nurses, doctor, &options, CONTENTS(file), NO_AAD, &changed));
    REQUIRE(opens(nurse, changed) && !opens(bob, changed) && !same_payload(file, changed));
    neonpair_summary_free(summary);
    neonpair_bytes_free(changed);
    neonpair_bytes_free(file);

    neonpair_recipient_free(bob);
    neonpair_recipient_free(nurse);
    neonpair_recipient_free(doctor);
    neonpair_sender_free(both);
    neonpair_sender_free(nurses);
    neonpair_sender_free(to_bob);
    neonpair_sender_free(doctors);
    neonpair_master_key_free(post);
    neonpair_master_key_free(hospital);
}
