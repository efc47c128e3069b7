// Axles, what couples them, and the transfer case.
#include "truck/reader.h"

// How firmly a coupling holds two axles to one speed.
enum {
    AXLES_FREE,
    AXLES_DRAGGED,
    AXLES_LOCKED
};

static const struct kpi_truck_coupling open_coupling = {1, {'o'}};
static const struct kpi_truck_coupling locked_coupling = {1, {'l'}};

// Splits the row again, at its brackets too.
static void split_at_brackets(struct kpi_truck_row *row)
{
    const struct kpi_span last = row->fields[row->count - 1];
    const char *start = row->fields[0].start;
    kpi_row_split(row, (struct kpi_span){start, (size_t)(last.start - start) + last.length},
                  ",:|()");
}

// Reads `d(letters)`, wherever in the row it is.
static struct kpi_truck_coupling coupling_of_row(const struct kpi_truck_row *row)
{
    struct kpi_truck_coupling coupling = {0};
    for (uint32_t field = 0; field + 1 < row->count; field++) {
        const struct kpi_span letters = row->fields[field + 1];
        for (size_t i = 0; i < letters.length && kpi_span_equals(row->fields[field], "d"); i++) {
            if (strchr("olsv", letters.start[i]) != NULL &&
                coupling.count < KP_MAX_DIFFERENTIAL_KINDS) {
                coupling.letters[coupling.count++] = letters.start[i];
            }
        }
    }
    return coupling;
}

static kp_result find_axle_wheel(struct kpi_truck_reader *reader, const char *label, uint32_t *out)
{
    const struct kpi_array *wheels = &reader->model->parts[KPI_PART_WHEELS];
    uint32_t field = 0;
    while (field + 2 < reader->row.count && !kpi_span_equals(reader->row.fields[field], label)) {
        field++;
    }
    if (field + 2 >= reader->row.count) {
        return KPI_FAIL(reader->error, KP_ERROR_INVALID, "an axle needs %s(node node)", label);
    }
    uint32_t ends[2];
    KPI_TRY(kpi_row_nodes(reader, field + 1, 2, ends));
    for (uint32_t i = 0; i < kpi_min_u32(wheels->count, KP_MAX_WHEELS); i++) {
        const kp_node_wheel_def *wheel = kpi_array_at(wheels, i);
        if ((wheel->node_a == ends[0] && wheel->node_b == ends[1]) ||
            (wheel->node_a == ends[1] && wheel->node_b == ends[0])) {
            *out = i;
            return KP_OK;
        }
    }
    return KPI_FAIL(reader->error, KP_ERROR_INVALID, "no wheel turns on nodes %u and %u", ends[0],
                    ends[1]);
}

static bool is_on_truck_axle(const struct kpi_truck_drive *drive, uint32_t wheel)
{
    for (uint32_t i = 0; i < drive->axle_count; i++) {
        if (drive->axles[i].wheels[0] == wheel || drive->axles[i].wheels[1] == wheel) {
            return true;
        }
    }
    return false;
}

kp_result kpi_read_axles(struct kpi_truck_reader *reader)
{
    struct kpi_truck_drive *drive = &reader->truck->drive;
    split_at_brackets(&reader->row);
    struct kpi_truck_axle axle = {.coupling = coupling_of_row(&reader->row)};
    KPI_TRY(find_axle_wheel(reader, "w1", &axle.wheels[0]));
    KPI_TRY(find_axle_wheel(reader, "w2", &axle.wheels[1]));
    if (axle.wheels[0] == axle.wheels[1] || is_on_truck_axle(drive, axle.wheels[0]) ||
        is_on_truck_axle(drive, axle.wheels[1])) {
        return KPI_FAIL(reader->error, KP_ERROR_INVALID, "a wheel can be on an axle only once");
    }
    if (axle.coupling.count == 0) {
        axle.coupling = (struct kpi_truck_coupling){2, {'o', 'l'}};
    }
    drive->axles[drive->axle_count++] = axle;
    reader->axles_line = reader->axles_line == 0 ? reader->row.line : reader->axles_line;
    return KP_OK;
}

static void couple_axles(struct kpi_truck_reader *reader, uint32_t a, uint32_t b,
                         struct kpi_truck_coupling coupling)
{
    reader->between_axles[a][b] = reader->between_axles[b][a] = coupling;
}

// The file counts axles from 1.
static kp_result read_axle_number(struct kpi_truck_reader *reader, uint32_t field, uint32_t *out)
{
    const int32_t number = kpi_row_integer(reader, field, 0);
    *out = (uint32_t)number;
    return kpi_check_range("the axle", number, 1, (float)reader->truck->drive.axle_count, "",
                           reader->error);
}

kp_result kpi_read_interaxles(struct kpi_truck_reader *reader)
{
    uint32_t ends[2];
    KPI_TRY(kpi_row_check_numeric(reader));
    KPI_TRY(read_axle_number(reader, 0, &ends[0]));
    KPI_TRY(read_axle_number(reader, 1, &ends[1]));
    if (ends[0] == ends[1]) {
        return KPI_FAIL(reader->error, KP_ERROR_INVALID, "axle %u is coupled to itself", ends[0]);
    }
    split_at_brackets(&reader->row);
    const struct kpi_truck_coupling coupling = coupling_of_row(&reader->row);
    couple_axles(reader, ends[0] - 1, ends[1] - 1, coupling.count > 0 ? coupling : locked_coupling);
    reader->interaxles_line = reader->row.line;
    return KP_OK;
}

kp_result kpi_read_transfer_case(struct kpi_truck_reader *reader)
{
    uint32_t ends[2] = {0, 0};
    KPI_TRY(kpi_row_check_numeric(reader));
    KPI_TRY(read_axle_number(reader, 0, &ends[0]));
    if (kpi_row_integer(reader, 1, 0) > 0) {
        KPI_TRY(read_axle_number(reader, 1, &ends[1]));
    }
    reader->transfer_axles[0] = ends[0];
    reader->transfer_axles[1] = ends[1] != ends[0] ? ends[1] : 0;
    reader->two_wheel_drive = kpi_row_integer(reader, 2, 1) != 0;
    float *ratios = reader->truck->drive.transfer_ratios;
    memset(ratios, 0, KP_MAX_TRANSFER_RATIOS * sizeof *ratios);
    for (uint32_t i = 4, count = 0; i < reader->row.count && count < KP_MAX_TRANSFER_RATIOS; i++) {
        const float ratio = kpi_row_number(reader, i, 0);
        if (ratio != 0 && kpi_transfer_ratio_check(ratio, NULL) == KP_OK) {
            ratios[count++] = ratio;
        } else {
            kpi_truck_warn(reader, "%S is no ratio for a transfer case, and is left out",
                           &reader->row.fields[i]);
        }
    }
    return KP_OK;
}

// Once there are axles, exactly their wheels are driven.
static void choose_driven_wheels(struct kpi_truck_reader *reader)
{
    const struct kpi_truck_drive *drive = &reader->truck->drive;
    const struct kpi_array *wheels = &reader->model->parts[KPI_PART_WHEELS];
    reader->row.line = drive->axle_count > 0 ? reader->axles_line : drive->line;
    for (uint32_t i = 0; i < wheels->count; i++) {
        kp_node_wheel_def *wheel = kpi_array_at(wheels, i);
        const bool coded = wheel->drive != KP_DRIVE_NONE;
        const bool driven =
            drive->axle_count > 0 ? is_on_truck_axle(drive, i) : coded && i < KP_MAX_WHEELS;
        if (driven == coded) {
            continue;
        }
        wheel->drive = driven ? KP_DRIVE_FORWARD : KP_DRIVE_NONE;
        if (drive->axle_count == 0) {
            kpi_truck_warn(reader, "only the first %u wheels can be driven",
                           (uint32_t)KP_MAX_WHEELS);
        } else if (reader->transfer_axles[0] == 0) {
            kpi_truck_warn(
                reader,
                driven ? "wheel %u is on an axle, so it is driven despite its drive code"
                       : "wheel %u is on no axle, so it is not driven despite its drive code",
                i);
        }
    }
}

static uint32_t coupling_firmness(const struct kpi_truck_coupling *coupling)
{
    if (coupling->letters[0] == 'l') {
        return AXLES_LOCKED;
    }
    return coupling->letters[0] == 'v' ? AXLES_DRAGGED : AXLES_FREE;
}

// Finds an axle's firmest coupling to any in the set `others`. Returns how many it has to them.
static uint32_t firmest_coupling(const struct kpi_truck_reader *reader, uint32_t axle,
                                 uint32_t others, struct kpi_truck_coupling *firmest)
{
    uint32_t count = 0;
    *firmest = open_coupling;
    for (; others != 0; others &= others - 1) {
        const struct kpi_truck_coupling *own = &reader->between_axles[axle][kpi_lowest_bit(others)];
        if (own->count > 0 && (count == 0 || coupling_firmness(own) > coupling_firmness(firmest))) {
            *firmest = *own;
        }
        count += own->count > 0;
    }
    return count;
}

// Takes the most loosely held axle out of a set: of equals, one at the end of a line of couplings.
static struct kpi_truck_axle take_loosest_axle(const struct kpi_truck_reader *reader,
                                               uint32_t *left)
{
    struct kpi_truck_axle loosest = {0};
    uint32_t least = KPI_NONE;
    uint32_t taken = 0;
    for (uint32_t untried = *left; untried != 0; untried &= untried - 1) {
        const uint32_t index = kpi_lowest_bit(untried);
        struct kpi_truck_axle axle = reader->truck->drive.axles[index];
        const uint32_t count = firmest_coupling(reader, index, *left, &axle.center);
        const uint32_t hold = 2 * coupling_firmness(&axle.center) + (count > 1);
        if (hold < least) {
            least = hold;
            loosest = axle;
            taken = index;
        }
    }
    *left &= ~(1U << taken);
    return loosest;
}

// A file couples axles in pairs, and a driveline each axle with all those after it. The two agree
// if the loosest come first, unless the file has two separate sets of locked axles.
static void chain_axles(struct kpi_truck_reader *reader)
{
    struct kpi_truck_drive *drive = &reader->truck->drive;
    struct kpi_truck_axle chain[KP_MAX_AXLES] = {0};
    bool locked = false;
    bool faithful = true;
    for (uint32_t i = 0, left = (1U << drive->axle_count) - 1; left != 0; i++) {
        chain[i] = take_loosest_axle(reader, &left);
        const bool locks = left == 0 || coupling_firmness(&chain[i].center) == AXLES_LOCKED;
        faithful &= locks || !locked;
        locked |= locks;
    }
    memcpy(drive->axles, chain, sizeof chain);
    if (!faithful) {
        reader->row.line = reader->interaxles_line;
        kpi_truck_warn(reader, "only one set of axles can be locked together; in each other set, "
                               "an axle is locked to the mean speed of those after it");
    }
}

void kpi_truck_finish_axles(struct kpi_truck_reader *reader)
{
    struct kpi_truck_drive *drive = &reader->truck->drive;
    choose_driven_wheels(reader);
    for (uint32_t i = 1; i < drive->axle_count && reader->interaxles_line == 0; i++) {
        couple_axles(reader, i - 1, i, locked_coupling);
    }
    const uint32_t *transfer = reader->transfer_axles;
    if (transfer[1] != 0) {
        drive->axles[transfer[1] - 1].disconnected = reader->two_wheel_drive;
        if (reader->interaxles_line != 0) {
            couple_axles(reader, transfer[0] - 1, transfer[1] - 1, locked_coupling);
        }
    }
    chain_axles(reader);
}
