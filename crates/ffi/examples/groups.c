// Scalars, points and pairings.

#include "tour.h"

// Every result is a new element. These are kept in a pool, and freed together.
static neonpair_element *pool[64];
static size_t pooled;

// The result of a call, given all its arguments but `out`. One cannot be nested in another.
#define KEEP(function, ...) keep(function(__VA_ARGS__, &pool[pooled]), __LINE__)
#define MAKE(name, ...) KEEP(neonpair_element_##name, __VA_ARGS__)

typedef const neonpair_element *element;

static element keep(neonpair_status status, int line) {
    require(status == NEONPAIR_STATUS_OK && pooled + 1 < COUNT(pool), "KEEP", __FILE__, line);
    return pool[pooled++];
}

static void empty_pool(void) {
    while (pooled > 0) {
        neonpair_element_free(pool[--pooled]);
    }
}

static int equal(element a, element b) {
    int answer;
    EXPECT(OK, neonpair_element_equals(a, b, &answer));
    return answer;
}

static int is_identity(element a) {
    int answer;
    EXPECT(OK, neonpair_element_is_identity(a, &answer));
    return answer;
}

static element integer(const neonpair_pairing *curve, uint8_t value) {
    return MAKE(from_integer, curve, &value, 1);
}

static void scalars(const neonpair_pairing *curve) {
    element three = integer(curve, 3), five = integer(curve, 5), fifteen = integer(curve, 15);
    element eight = integer(curve, 8), fifth_power = integer(curve, 243);
    REQUIRE(equal(MAKE(add, three, five), eight));
    REQUIRE(equal(MAKE(multiply, three, five), fifteen));
    REQUIRE(equal(MAKE(divide, fifteen, five), three));
    REQUIRE(equal(MAKE(power, three, five), fifth_power));

    neonpair_bytes *order;
    neonpair_element *none;
    EXPECT(OK, neonpair_pairing_order(curve, &order));
    element zero = MAKE(from_integer, curve, CONTENTS(order));
    REQUIRE(is_identity(zero));
    EXPECT(ARGUMENT, neonpair_element_invert(zero, &none));
    EXPECT(DAMAGED, neonpair_element_from_bytes(curve, NEONPAIR_GROUP_SCALARS, CONTENTS(order), &none));
    neonpair_bytes_free(order);
}

static void laws(const neonpair_pairing *curve, neonpair_group group) {
    element g = MAKE(generator, curve, group), h = MAKE(random, curve, group);
    element sum = MAKE(add, g, h), minus = MAKE(negate, h), twice = MAKE(double, h);
    element two = integer(curve, 2), k = MAKE(random, curve, NEONPAIR_GROUP_SCALARS);
    REQUIRE(!equal(g, h) && !is_identity(g) && is_identity(MAKE(identity, curve, group)));
    REQUIRE(equal(MAKE(subtract, sum, h), g) && equal(MAKE(add, sum, minus), g));
    REQUIRE(equal(MAKE(times, h, two), twice));

    for (int compressed = 0; compressed <= 1; compressed++) {
        neonpair_bytes *stored;
        EXPECT(OK, neonpair_element_to_bytes(h, compressed, &stored));
        REQUIRE(equal(MAKE(from_bytes, curve, group, CONTENTS(stored)), h));
        neonpair_bytes_free(stored);
    }

    element bases[] = {g, h}, factors[] = {k, two};
    element multiple = MAKE(times, g, k), total = MAKE(add, multiple, twice);
    REQUIRE(equal(KEEP(neonpair_sum_of_products, curve, group, bases, factors, 2), total));
    REQUIRE(equal(KEEP(neonpair_sum_of_products_vartime, curve, group, bases, factors, 2), total));

    if (group != NEONPAIR_GROUP_SCALARS) {
        neonpair_table *table;
        EXPECT(OK, neonpair_table_new(g, &table));
        REQUIRE(equal(KEEP(neonpair_table_times, table, k), multiple));
        neonpair_table_free(table);
        REQUIRE(equal(MAKE(invert, h), minus));
    }
}

// Long sums take other paths than short ones.
static void long_sum(const neonpair_pairing *curve, neonpair_group group, uint8_t count) {
    static element bases[UINT8_MAX], factors[UINT8_MAX];
    element g = MAKE(generator, curve, group), k = MAKE(random, curve, NEONPAIR_GROUP_SCALARS);
    for (size_t i = 0; i < count; i++) {
        bases[i] = g;
        factors[i] = k;
    }
    element n = integer(curve, count), each = MAKE(times, g, k), total = MAKE(times, each, n);
    REQUIRE(equal(KEEP(neonpair_sum_of_products_vartime, curve, group, bases, factors, count), total));
}

static void pairings(const neonpair_pairing *curve) {
    element p = MAKE(hash, curve, NEONPAIR_GROUP_G1, TEXT("tour"), TEXT("first"));
    element q = MAKE(hash, curve, NEONPAIR_GROUP_G2, TEXT("tour"), TEXT("second"));
    element k = MAKE(hash, curve, NEONPAIR_GROUP_SCALARS, TEXT("tour"), TEXT("third"));
    element kp = MAKE(times, p, k), kq = MAKE(times, q, k), minus_p = MAKE(negate, p);
    element e = KEEP(neonpair_pair, p, q), power = MAKE(power, e, k);
    REQUIRE(!is_identity(e) && equal(KEEP(neonpair_pair, p, kq), power));

    neonpair_prepared *lines;
    EXPECT(OK, neonpair_prepared_new(q, &lines));
    REQUIRE(equal(KEEP(neonpair_pair_prepared, kp, lines), power));

    // e(kP, Q) e(-P, kQ) = 1, once and then seven times over, which takes other paths.
    neonpair_factor factors[14];
    for (size_t i = 0; i < COUNT(factors); i += 2) {
        factors[i] = (neonpair_factor){.first = kp, .prepared = lines};
        factors[i + 1] = (neonpair_factor){.first = minus_p, .second = kq};
    }
    REQUIRE(equal(KEEP(neonpair_pair_product, curve, factors, 1), power));
    REQUIRE(is_identity(KEEP(neonpair_pair_product, curve, factors, 2)));
    REQUIRE(is_identity(KEEP(neonpair_pair_product, curve, factors, COUNT(factors))));
    neonpair_prepared_free(lines);

    int symmetric;
    neonpair_element *none;
    EXPECT(OK, neonpair_pairing_is_symmetric(curve, &symmetric));
    if (symmetric) {
        REQUIRE(equal(KEEP(neonpair_pair, q, p), e));
    } else {
        EXPECT(ARGUMENT, neonpair_pair(q, p, &none));
    }

    // Curves cannot be mixed.
    neonpair_pairing *other;
    EXPECT(OK, neonpair_pairing_new(symmetric ? "bn254" : "type-a", &other));
    EXPECT(ARGUMENT, neonpair_element_times(p, integer(other, 2), &none));
    neonpair_pairing_free(other);
}

void tour_groups(const char *name) {
    neonpair_pairing *curve;
    EXPECT(OK, neonpair_pairing_new(name, &curve));
    scalars(curve);
    pairings(curve);
    for (neonpair_group group = NEONPAIR_GROUP_SCALARS; group <= NEONPAIR_GROUP_GT; group++) {
        empty_pool();
        laws(curve, group);
        long_sum(curve, group, 110);
    }
    empty_pool();
    neonpair_pairing_free(curve);
}
