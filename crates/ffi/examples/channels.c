// Channels: one capsule, and then any number of small messages.

#include "tour.h"

void tour_channels(const char *curve) {
    neonpair_master_key *master = authority("fabeo", curve);
    neonpair_sender *sender = sender_for(master, "doctor");
    neonpair_recipient *doctor = recipient_for(master, "doctor", NULL);
    neonpair_recipient *clerk = recipient_for(master, "clerk", NULL);

    neonpair_channel *sending, *reading, *other;
    neonpair_bytes *capsule, *message, *opened;
    EXPECT(OK, neonpair_sender_channel(sender, &sending, &capsule));
    EXPECT(OK, neonpair_channel_seal(sending, TEXT("72"), TEXT("pulse"), &message));
    REQUIRE(neonpair_bytes_len(message) == 2 + 49);

    EXPECT(UNSATISFIED, neonpair_recipient_channel(clerk, CONTENTS(capsule), &reading));
    EXPECT(OK, neonpair_recipient_channel(doctor, CONTENTS(capsule), &reading));
    EXPECT(DAMAGED, neonpair_channel_open(reading, CONTENTS(message), TEXT("weight"), &opened));
    EXPECT(OK, neonpair_channel_open(reading, CONTENTS(message), TEXT("pulse"), &opened));
    REQUIRE(gave(opened, TEXT("72")));

    // A message names its capsule, so a reader can look that up.
    neonpair_bytes *id, *found;
    EXPECT(OK, neonpair_channel_id(sending, &id));
    EXPECT(OK, neonpair_channel_id_of_capsule(CONTENTS(capsule), &found));
    REQUIRE(neonpair_bytes_len(id) == 16 && gave(found, CONTENTS(id)));
    EXPECT(OK, neonpair_channel_id_of_message(CONTENTS(message), &found));
    REQUIRE(gave(found, CONTENTS(id)));
    neonpair_bytes_free(id);

    neonpair_channels *set;
    EXPECT(OK, neonpair_channels_new(1, &set));
    EXPECT(UNSATISFIED, neonpair_channels_admit(set, clerk, CONTENTS(capsule)));
    EXPECT(UNKNOWN_CHANNEL, neonpair_channels_open(set, CONTENTS(message), TEXT("pulse"), &opened));
    EXPECT(OK, neonpair_channels_admit(set, doctor, CONTENTS(capsule)));
    EXPECT(OK, neonpair_channels_open(set, CONTENTS(message), TEXT("pulse"), &opened));
    REQUIRE(gave(opened, TEXT("72")));
    neonpair_bytes_free(capsule);

    // The set is full, so a second channel pushes the first out.
    EXPECT(OK, neonpair_sender_channel(sender, &other, &capsule));
    EXPECT(OK, neonpair_channels_insert(set, other));
    EXPECT(UNKNOWN_CHANNEL, neonpair_channels_open(set, CONTENTS(message), TEXT("pulse"), &opened));

    neonpair_channels_free(set);
    neonpair_bytes_free(message);
    neonpair_bytes_free(capsule);
    neonpair_channel_free(other);
    neonpair_channel_free(reading);
    neonpair_channel_free(sending);
    neonpair_recipient_free(clerk);
    neonpair_recipient_free(doctor);
    neonpair_sender_free(sender);
    neonpair_master_key_free(master);
}
