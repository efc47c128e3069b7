#include "damage/record.h"

#include "base/hash.h"
#include "damage/settings.h"

enum {
    RECORD_MARK = 'K' | 'P' << 8 | 'D' << 16,
    RECORD_VERSION = 2,
    RECORD_HEAD = 12, // bytes
    RECORD_BITS = 7,
    RECORD_DENT = 15,
    RECORD_IMPRINT = 19,
    RECORD_CHECK = 4,
    COARSEST_UNIT = 30
};

_Static_assert(RECORD_HEAD + RECORD_BITS + KP_MAX_PARTS + KPI_MOST_DENTS * RECORD_DENT +
                       KPI_MOST_IMPRINTS * (RECORD_IMPRINT - RECORD_DENT) + RECORD_CHECK <=
                   KP_MAX_DAMAGE_RECORD,
               "the longest record fits");

enum {
    ENTRY_STATE = 3,
    ENTRY_HIDDEN = 4,
    ENTRY_BREAKABLE = 8,
    ENTRY_MENDED = 16,
    ENTRY_PIN_SHIFT = 5
};

#define FINEST_UNIT (1.0F / (1 << 20)) // m
#define DIRECTION_UNIT (1.0F / 127)
#define FINE_STEPS 2047.0F // From 0 to 1, in 12 bits with a sign.
#define SHARE_STEPS 256.0F

uint32_t kpi_build_of_shape(const struct kpi_scene *scene, uint32_t shape)
{
    const struct kpi_shape *record = kpi_shape_at(scene, shape);
    uint64_t hash = kpi_hash_word(KPI_HASH_START, record->kind);
    const struct kpi_box box = kpi_shape_made_box(scene, record);
    hash = kpi_hash_words(hash, &box, sizeof box);
    return (uint32_t)hash;
}

static uint32_t build_of_component(const struct kpi_damage *damage,
                                   const struct kpi_damage_component *component)
{
    uint64_t hash = kpi_hash_word(KPI_HASH_START, component->build);
    for (uint32_t i = component->first_part; i != KPI_NONE; i = kpi_part_at(damage, i)->next) {
        hash = kpi_hash_word(hash, kpi_part_at(damage, i)->build);
    }
    return (uint32_t)hash;
}

static uint32_t record_check(const uint8_t *bytes, uint32_t length)
{
    uint64_t hash = KPI_HASH_START;
    for (uint32_t i = 0; i < length; i++) {
        hash = kpi_hash_word(hash, bytes[i]);
    }
    return (uint32_t)hash;
}

static void record_put(uint8_t **at, uint32_t value, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        *(*at)++ = (uint8_t)(value >> (8 * i));
    }
}

static uint32_t record_get(const uint8_t **at, uint32_t size)
{
    uint32_t value = 0;
    for (uint32_t i = 0; i < size; i++) {
        value |= (uint32_t) * (*at)++ << (8 * i);
    }
    return value;
}

// A quantity is a whole number of units, from half the range of its bytes.
static void record_put_units(uint8_t **at, float value, float unit, uint32_t size)
{
    const float zero = (float)(1U << (8 * size - 1));
    record_put(at, (uint32_t)kpi_clamp(value / unit + zero + 0.5F, 0, 2 * zero - 1), size);
}

static float record_get_units(const uint8_t **at, float unit, uint32_t size)
{
    return ((float)record_get(at, size) - (float)(1U << (8 * size - 1))) * unit;
}

static kp_vec3 record_get_vector(const uint8_t **at, float unit, uint32_t size)
{
    kp_vec3 vector;
    vector.x = record_get_units(at, unit, size);
    vector.y = record_get_units(at, unit, size);
    vector.z = record_get_units(at, unit, size);
    return vector;
}

static float unit_of_power(uint32_t power)
{
    return FINEST_UNIT * (float)(1U << power);
}

// The finest unit in which two bytes hold this size.
static uint32_t power_for_size(float size)
{
    uint32_t power = 0;
    while (power < COARSEST_UNIT && size > unit_of_power(power) * INT16_MAX) {
        power++;
    }
    return power;
}

static uint32_t entry_of_part(const struct kpi_body_part *part)
{
    const bool swings = part->state == KP_PART_SWINGING;
    return part->state |
           (part->state == KP_PART_DETACHED && part->body == KPI_NONE ? ENTRY_HIDDEN : 0U) |
           (swings && (part->flags & KP_PART_BREAKABLE) != 0 ? ENTRY_BREAKABLE : 0U) |
           ((part->flags & KPI_PART_MENDED) != 0 ? ENTRY_MENDED : 0U) |
           (swings ? part->pin << ENTRY_PIN_SHIFT : 0U);
}

// In m.
struct record_units {
    float length;
    float depth;
};

static void write_round_dent(uint8_t **at, const struct kpi_dent *dent, struct record_units units)
{
    // Scaled to the cube, so that a direction that was read is written as the same bytes.
    const float step = DIRECTION_UNIT * kpi_largest(kpi_absolute(dent->direction));
    for (uint32_t axis = 0; axis < 3; axis++) {
        record_put_units(at, kpi_part(dent->direction, axis), step, 1);
    }
    record_put_units(at, dent->depth, units.depth, 2);
    record_put_units(at, dent->radius, units.length, 2);
    record_put_units(at, dent->spread, units.length, 2);
}

static uint32_t fine_bits_of(float value, float most)
{
    return (uint32_t)(kpi_clamp(value * FINE_STEPS, -most, most) + FINE_STEPS + 1.5F);
}

static float value_of_fine_bits(uint32_t bits)
{
    return ((float)(bits & 0xFFFU) - FINE_STEPS - 1) / FINE_STEPS;
}

// An imprint's slant is the tangent of its first side's angle from the x of these axes, whose z is
// its direction.
static struct kpi_matrix axes_of_imprint(const uint32_t bits[3])
{
    const kp_vec3 scaled = {value_of_fine_bits(bits[0]), value_of_fine_bits(bits[1]),
                            value_of_fine_bits(bits[2])};
    const kp_vec3 direction = kpi_unit(scaled);
    const kp_vec3 axis = fabsf(scaled.y) < 1 ? (kp_vec3){0, 1, 0} : (kp_vec3){1, 0, 0};
    const kp_vec3 first = kpi_unit(kpi_flatten(axis, direction));
    return (struct kpi_matrix){first, kpi_cross(direction, first), direction};
}

static void write_imprint(uint8_t **at, const struct kpi_dent *dent, struct record_units units)
{
    uint32_t bits[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        bits[axis] = fine_bits_of(kpi_part(dent->direction, axis) /
                                      kpi_largest(kpi_absolute(dent->direction)),
                                  FINE_STEPS);
    }
    // The side that is nearer to x comes first.
    const struct kpi_matrix axes = axes_of_imprint(bits);
    const kp_vec3 across = kpi_unapply(&axes, dent->across);
    const uint32_t first = fabsf(across.x) < fabsf(across.y) ? 1 : 0;
    const float slant = first == 0 ? across.y / across.x : -across.x / across.y;
    record_put(at, bits[0] | bits[1] << 12, 3);
    record_put(at, bits[2] | fine_bits_of(slant, FINE_STEPS - 1) << 12, 3);
    record_put_units(at, kpi_max(dent->depth, units.depth), units.depth, 2);
    record_put(
        at, (uint32_t)kpi_clamp(dent->own / dent->depth * SHARE_STEPS - 0.5F, 0, SHARE_STEPS - 1),
        1);
    record_put_units(at, dent->half[first], units.length, 2);
    record_put_units(at, dent->half[1 - first], units.length, 2);
}

uint32_t kpi_record_write(const struct kpi_damage *damage, uint32_t index, uint8_t *bytes)
{
    const struct kpi_damage_component *component = kpi_component_at(damage, index);
    const struct kpi_dent_field *field = &component->field;
    float longest = 0;
    float deepest = 0;
    uint32_t imprints = 0;
    for (uint32_t i = 0; i < field->dent_count; i++) {
        const struct kpi_dent *dent = &field->dents[i];
        longest = kpi_max(kpi_max(longest, kpi_largest(kpi_absolute(dent->point))),
                          kpi_dent_is_imprint(dent) ? kpi_max(dent->half[0], dent->half[1])
                                                    : kpi_max(dent->radius, dent->spread));
        deepest = kpi_max(deepest, dent->depth);
        imprints |= kpi_dent_is_imprint(dent) ? 1U << i : 0;
    }
    uint8_t *at = bytes;
    record_put(&at, RECORD_MARK, 3);
    record_put(&at, RECORD_VERSION, 1);
    record_put(&at, build_of_component(damage, component), 4);
    record_put(&at, component->part_count, 1);
    record_put(&at, field->dent_count, 1);
    record_put(&at, power_for_size(longest), 1);
    record_put(&at, power_for_size(deepest), 1);
    record_put(&at, imprints, 3);
    record_put(&at, component->lost_wheels, 4);
    for (uint32_t i = component->first_part; i != KPI_NONE; i = kpi_part_at(damage, i)->next) {
        record_put(&at, entry_of_part(kpi_part_at(damage, i)), 1);
    }
    const struct record_units units = {unit_of_power(power_for_size(longest)),
                                       unit_of_power(power_for_size(deepest))};
    for (const struct kpi_dent *dent = field->dents; dent < field->dents + field->dent_count;
         dent++) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            record_put_units(&at, kpi_part(dent->point, axis), units.length, 2);
        }
        (kpi_dent_is_imprint(dent) ? write_imprint : write_round_dent)(&at, dent, units);
    }
    const uint32_t length = (uint32_t)(at - bytes);
    record_put(&at, record_check(bytes, length), RECORD_CHECK);
    return length + RECORD_CHECK;
}

static kp_result record_is_corrupt(const char *why, kp_error *error)
{
    return KPI_FAIL(error, KP_ERROR_PARSE, "the damage record is corrupt: %s", why);
}

// Checks the mark, the version, the length and the check.
static kp_result check_record_frame(const uint8_t *bytes, uint32_t length, kp_error *error)
{
    if (length < RECORD_HEAD + RECORD_CHECK) {
        return KPI_FAIL(error, KP_ERROR_PARSE, "the damage record is cut short: it has %u bytes",
                        length);
    }
    const uint8_t *at = bytes;
    if (record_get(&at, 3) != RECORD_MARK) {
        return KPI_FAIL(error, KP_ERROR_PARSE, "the bytes are not a damage record");
    }
    const uint32_t version = record_get(&at, 1);
    if (version < 1 || version > RECORD_VERSION) {
        return KPI_FAIL(error, KP_ERROR_UNSUPPORTED,
                        "the damage record has version %u; this release reads 1 to %u", version,
                        (uint32_t)RECORD_VERSION);
    }
    (void)record_get(&at, 4);
    const uint32_t parts = record_get(&at, 1);
    uint32_t needed = RECORD_HEAD + parts + record_get(&at, 1) * RECORD_DENT + RECORD_CHECK;
    if (version > 1) {
        at = bytes + RECORD_HEAD;
        needed += RECORD_BITS + kpi_bit_count(record_get(&at, 3)) * (RECORD_IMPRINT - RECORD_DENT);
    }
    if (length != needed) {
        return KPI_FAIL(error, KP_ERROR_PARSE, "the damage record is %s: it has %u bytes of %u",
                        length < needed ? "cut short" : "too long", length, needed);
    }
    at = bytes + length - RECORD_CHECK;
    return record_get(&at, RECORD_CHECK) == record_check(bytes, length - RECORD_CHECK)
               ? KP_OK
               : record_is_corrupt("its check does not match", error);
}

static bool read_part_entry(uint32_t byte, const struct kpi_body_part *part,
                            struct kpi_part_entry *out)
{
    *out = (struct kpi_part_entry){.state = byte & ENTRY_STATE,
                                   .pin = byte >> ENTRY_PIN_SHIFT,
                                   .hidden = (byte & ENTRY_HIDDEN) != 0,
                                   .breakable = (byte & ENTRY_BREAKABLE) != 0,
                                   .mended = (byte & ENTRY_MENDED) != 0};
    return out->state <= KP_PART_DETACHED && out->pin < part->pin_count;
}

static bool read_round_dent(const uint8_t **at, struct record_units units, struct kpi_dent *out)
{
    const kp_vec3 direction = record_get_vector(at, DIRECTION_UNIT, 1);
    out->direction = kpi_unit(direction);
    out->depth = record_get_units(at, units.depth, 2);
    out->radius = kpi_max(record_get_units(at, units.length, 2), KPI_SMALLEST_DENT_RADIUS);
    out->spread = record_get_units(at, units.length, 2);
    return kpi_length_squared(direction) > 0 && out->depth >= 0 && out->spread >= 0;
}

static bool read_imprint(const uint8_t **at, struct record_units units,
                         const struct kpi_dent_field *field, struct kpi_dent *out)
{
    const uint32_t first = record_get(at, 3);
    const uint32_t second = record_get(at, 3);
    const struct kpi_matrix axes = axes_of_imprint((const uint32_t[]){first, first >> 12, second});
    out->direction = axes.z;
    out->across = kpi_unit(kpi_add_scaled(axes.x, axes.y, value_of_fine_bits(second >> 12)));
    out->depth = record_get_units(at, units.depth, 2);
    out->own = out->depth * (float)(record_get(at, 1) + 1) / SHARE_STEPS;
    out->radius = kpi_imprint_radius(field, out->depth);
    out->half[0] = record_get_units(at, units.length, 2);
    out->half[1] = record_get_units(at, units.length, 2);
    return kpi_length_squared(axes.y) > 0 && out->depth > 0 &&
           kpi_min(out->half[0], out->half[1]) >= 0;
}

kp_result kpi_record_read(const struct kpi_damage *damage, uint32_t index, const uint8_t *bytes,
                          uint32_t length, struct kpi_damage_record *out, kp_error *error)
{
    KPI_TRY(check_record_frame(bytes, length, error));
    const struct kpi_damage_component *component = kpi_component_at(damage, index);
    const uint8_t *at = bytes + 4;
    const uint32_t build = record_get(&at, 4);
    const uint32_t parts = record_get(&at, 1);
    if (parts != component->part_count) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "the damage record was made for another body: it has %u parts, not %u",
                        parts, component->part_count);
    }
    if (build != build_of_component(damage, component)) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "the damage record was made for another body: its shapes or pins differ");
    }
    *out = (struct kpi_damage_record){.dent_count = record_get(&at, 1)};
    const uint32_t power = record_get(&at, 1);
    const uint32_t depth_power = record_get(&at, 1);
    const uint32_t imprints = bytes[3] > 1 ? record_get(&at, 3) : 0;
    out->lost_wheels = bytes[3] > 1 ? record_get(&at, 4) : 0;
    bool sound = out->dent_count <= KPI_MOST_DENTS && power <= COARSEST_UNIT &&
                 depth_power <= COARSEST_UNIT && imprints >> out->dent_count == 0 &&
                 kpi_bit_count(imprints) <= KPI_MOST_IMPRINTS;
    struct kpi_part_entry *entry = out->parts;
    for (uint32_t i = component->first_part; i != KPI_NONE; i = kpi_part_at(damage, i)->next) {
        sound &= read_part_entry(record_get(&at, 1), kpi_part_at(damage, i), entry++);
    }
    for (uint32_t i = 0; sound && i < out->dent_count; i++) {
        const struct record_units units = {unit_of_power(power), unit_of_power(depth_power)};
        struct kpi_dent *dent = &out->dents[i];
        dent->point = record_get_vector(&at, units.length, 2);
        sound = (imprints >> i & 1U) != 0 ? read_imprint(&at, units, &component->field, dent)
                                          : read_round_dent(&at, units, dent);
    }
    return sound ? KP_OK : record_is_corrupt("a value is out of range", error);
}
