// What the topics of the tour share.

#ifndef TOUR_H
#define TOUR_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "neonpair.h"

#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)
#define EXPECT(status, call) REQUIRE((call) == NEONPAIR_STATUS_##status)
#define COUNT(array) (sizeof array / sizeof *array)

// Each of these is two arguments: a pointer and a length.
#define CONTENTS(bytes) neonpair_bytes_data(bytes), neonpair_bytes_len(bytes)
#define TEXT(string) (const uint8_t *)(string), strlen(string)
#define NO_AAD NULL, 0

void require(int holds, const char *what, const char *file, int line);

// Whether `bytes` are exactly these. It frees them.
int gave(neonpair_bytes *bytes, const uint8_t *data, size_t len);

// Callbacks whose context is a FILE.
int write_file(void *file, const uint8_t *data, size_t len);
int read_file(void *file, uint8_t *buffer, size_t capacity, size_t *len);
int seek_file(void *file, int64_t offset, int whence, uint64_t *position);

// A temporary file with these contents, ready to be read.
FILE *file_of(const uint8_t *data, size_t len);

// A new authority, and each of the things that its keys give.
neonpair_master_key *authority(const char *scheme, const char *curve);
neonpair_sender *sender_for(const neonpair_master_key *master, const char *terms);
neonpair_recipient *recipient_for(const neonpair_master_key *master, const char *terms,
                                  const neonpair_verifier *verifier);

void tour_policies(const char *curve);
void tour_senders(const char *curve);
void tour_files(const char *curve);
void tour_channels(const char *curve);
void tour_signatures(const char *curve);
void tour_groups(const char *curve);
void tour_bls(const char *curve);

#endif
