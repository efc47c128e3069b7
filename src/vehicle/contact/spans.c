#include "vehicle/contact/spans.h"

// A span lies this share of the radius inside its wheels, so on level ground they carry all.
#define SPAN_CLEARANCE 0.03F

// A span is narrower than its wheels, so that their sidewalls meet a wall first.
#define SPAN_WIDTH_SHARE 0.8F

#define SPAN_HALF_THICKNESS 0.05F // Of the radius.

#define SPAN_SLACK 1e-3F // m by which a span is known to be clear, for rounding.

// Ties go by index.
static bool wheel_is_ahead(const struct kpi_wheel *wheel, const struct kpi_wheel *other)
{
    return wheel->mount.hub.x > other->mount.hub.x ||
           (wheel->mount.hub.x == other->mount.hub.x && wheel < other);
}

uint32_t kpi_belt_neighbour(const struct kpi_vehicles *vehicles, const struct kpi_vehicle *vehicle,
                            uint32_t wheel, bool ahead)
{
    const struct kpi_wheel *wheels = kpi_wheel_at(vehicles, vehicle, 0);
    const uint32_t side = (vehicle->tracks.wheels[KPI_LEFT_TRACK] >> wheel & 1U) != 0
                              ? KPI_LEFT_TRACK
                              : KPI_RIGHT_TRACK;
    uint32_t next = KPI_NONE;
    for (uint32_t left = vehicle->tracks.wheels[side] & ~(1U << wheel); left != 0;
         left &= left - 1) {
        const uint32_t i = kpi_lowest_bit(left);
        if (!wheels[i].released && wheel_is_ahead(&wheels[i], &wheels[wheel]) == ahead &&
            (next == KPI_NONE || wheel_is_ahead(&wheels[next], &wheels[i]) == ahead)) {
            next = i;
        }
    }
    return next;
}

bool kpi_span_between(const struct kpi_vehicles *vehicles, const struct kpi_wheel *first,
                      const struct kpi_wheel *second, struct kpi_span_line *span)
{
    const float radii[] = {kpi_wheel_def(vehicles, first)->radius,
                           kpi_wheel_def(vehicles, second)->radius};
    const kp_vec3 hubs[] = {kpi_wheel_path(first), kpi_wheel_path(second)};
    const kp_vec3 way = {hubs[1].x - hubs[0].x, 0, hubs[1].z - hubs[0].z};
    const float length = kpi_length(way);
    if (!(length > fabsf(radii[0] - radii[1]) + SPAN_CLEARANCE * radii[0])) {
        return false;
    }
    const float sine = (radii[0] - radii[1]) / length;
    span->outward = kpi_add_scaled(kpi_scale(way, sine / length), (kp_vec3){way.z, 0, -way.x},
                                   sqrtf(1 - sine * sine) / length);
    for (uint32_t i = 0; i < 2; i++) {
        span->ends[i] = kpi_add_scaled(hubs[i], span->outward, radii[i]);
    }
    return true;
}

// A thin plate goes from the hubs out to the span, along its z. What stops it is in the belt by the
// rest of the way. Its x points ahead.
struct span_plate {
    struct kpi_convex box;
    float reach; // m
};

// Reads nothing of the probe's wheel. Returns false if there is no span.
static bool plate_of_span(const struct kpi_wheel_probe *probe, const struct kpi_wheel *behind,
                          const struct kpi_wheel *ahead, struct span_plate *plate)
{
    const struct kpi_vehicles *vehicles = probe->caster->vehicles;
    const kp_wheel_def *defs[] = {kpi_wheel_def(vehicles, behind), kpi_wheel_def(vehicles, ahead)};
    struct kpi_span_line span;
    if (!kpi_span_between(vehicles, behind, ahead, &span)) {
        return false;
    }
    const float radius = kpi_min(defs[0]->radius, defs[1]->radius);
    const kp_vec3 way = kpi_sub(span.ends[1], span.ends[0]);
    const float length = kpi_length(way);
    const kp_vec3 middle =
        kpi_add_scaled(kpi_add_scaled(span.ends[0], way, 0.5F), span.outward, -radius);
    const kp_vec3 center =
        kpi_sub(middle, kpi_vehicle_center(probe->vehicle, kpi_body_at(probe->caster->scene,
                                                                       probe->vehicle->body)));
    const kp_vec3 along = kpi_apply(&probe->axes, kpi_scale(way, 1 / length));
    const kp_vec3 outward = kpi_apply(&probe->axes, span.outward);
    const kp_vec3 half = {length / 2,
                          SPAN_WIDTH_SHARE * kpi_min(defs[0]->width, defs[1]->width) / 2,
                          SPAN_HALF_THICKNESS * radius};
    plate->box = (struct kpi_convex){{.kind = KP_SHAPE_BOX, .half = half},
                                     kpi_apply(&probe->axes, center),
                                     {along, kpi_cross(outward, along), outward},
                                     0};
    plate->reach = radius * (1 - SPAN_CLEARANCE - SPAN_HALF_THICKNESS) -
                   kpi_max(behind->motion.overlap, ahead->motion.overlap);
    return plate->reach > 0 && length + kpi_length(plate->box.center) < KPI_FARTHEST;
}

// All that a plate passes through.
struct span_room {
    struct kpi_box bounds;
    kp_vec3 center;
    struct kpi_matrix axes;
    kp_vec3 half;
    uint8_t behind; // Its wheels.
    uint8_t ahead;
};

// The spans of one belt that nothing has come near yet.
struct belt_survey {
    struct span_room rooms[KP_MAX_WHEELS];
    uint32_t count;
    struct kpi_box bounds;
    struct kpi_near_spans *near;
};

static struct span_room room_of_plate(const struct span_plate *plate, uint32_t behind,
                                      uint32_t ahead)
{
    const struct kpi_convex *box = &plate->box;
    const kp_vec3 center = kpi_add_scaled(box->center, box->axes.z, plate->reach / 2);
    const kp_vec3 half =
        kpi_add(box->form.half, (kp_vec3){SPAN_SLACK, SPAN_SLACK, SPAN_SLACK + plate->reach / 2});
    return (struct span_room){kpi_box_around(center, kpi_turned_extents(&box->axes, half)),
                              center,
                              box->axes,
                              half,
                              (uint8_t)behind,
                              (uint8_t)ahead};
}

// `normal` need not be a unit vector.
KPI_INLINE bool room_is_in_front(const struct span_room *room, kp_vec3 normal, kp_vec3 point)
{
    return kpi_dot(normal, kpi_sub(room->center, point)) >
           kpi_dot(kpi_absolute(kpi_unapply(&room->axes, normal)), room->half);
}

static void take_near_span(struct belt_survey *survey, uint32_t place)
{
    survey->near->ahead |= 1U << survey->rooms[place].behind;
    survey->near->behind |= 1U << survey->rooms[place].ahead;
    survey->rooms[place] = survey->rooms[--survey->count];
}

static bool survey_triangle_under_belt(void *context, const struct kpi_convex *triangle,
                                       uint32_t index, uint32_t slot)
{
    (void)index;
    (void)slot;
    struct belt_survey *survey = context;
    const struct kpi_matrix *corners = &triangle->axes;
    const struct kpi_box bounds = kpi_convex_bounds(triangle);
    const kp_vec3 area =
        kpi_cross(kpi_sub(corners->y, corners->x), kpi_sub(corners->z, corners->x));
    for (uint32_t i = survey->count; i-- > 0;) {
        const struct span_room *room = &survey->rooms[i];
        if (kpi_box_overlaps(&room->bounds, &bounds) &&
            !room_is_in_front(room, area, kpi_add(triangle->center, corners->x))) {
            take_near_span(survey, i);
        }
    }
    return survey->count > 0;
}

static void survey_solid_under_belt(void *context, const struct kpi_solid *solid, uint32_t shape)
{
    (void)shape;
    struct belt_survey *survey = context;
    if (kpi_form_has_triangles(&solid->form)) {
        (void)kpi_solid_bare_triangles(solid, survey->bounds, survey_triangle_under_belt, survey);
        return;
    }
    const struct kpi_convex convex = kpi_solid_convex(solid);
    const bool is_plane = convex.form.kind == KP_SHAPE_PLANE;
    for (uint32_t i = survey->count; i-- > 0;) {
        const kp_vec3 normal = is_plane ? convex.axes.y : kpi_negate(survey->rooms[i].axes.z);
        if (!room_is_in_front(&survey->rooms[i], normal,
                              is_plane ? convex.center : kpi_convex_support(&convex, normal))) {
            take_near_span(survey, i);
        }
    }
}

struct kpi_near_spans kpi_spans_near_still(const struct kpi_wheel_probe *probe)
{
    const struct kpi_vehicles *vehicles = probe->caster->vehicles;
    const struct kpi_wheel *wheels = kpi_wheel_at(vehicles, probe->vehicle, 0);
    struct kpi_near_spans near = {0, 0};
    struct belt_survey survey;
    survey.near = &near;
    for (uint32_t side = 0; side < KPI_TRACK_COUNT; side++) {
        survey.count = 0;
        survey.bounds = KPI_EMPTY_BOX;
        for (uint32_t left = kpi_belt_wheels(vehicles, probe->vehicle, side); left != 0;
             left &= left - 1) {
            const uint32_t wheel = kpi_lowest_bit(left);
            const uint32_t next = kpi_belt_neighbour(vehicles, probe->vehicle, wheel, true);
            struct span_plate plate;
            if (next != KPI_NONE && plate_of_span(probe, &wheels[wheel], &wheels[next], &plate)) {
                survey.rooms[survey.count] = room_of_plate(&plate, wheel, next);
                survey.bounds = kpi_box_union(survey.bounds, survey.rooms[survey.count++].bounds);
            }
        }
        if (survey.count > 0) {
            kpi_wheel_visit_obstacle(probe, &KPI_STILL_WORLD, survey.bounds,
                                     survey_solid_under_belt, &survey);
        }
    }
    return near;
}

bool kpi_span_touch(const struct kpi_wheel_probe *probe, const struct kpi_wheel_obstacle *obstacle,
                    const struct kpi_wheel *other, bool ahead, struct kpi_wheel_plane *plane)
{
    const struct kpi_wheel *wheel = probe->wheel;
    struct span_plate plate;
    if (!plate_of_span(probe, ahead ? wheel : other, ahead ? other : wheel, &plate) ||
        !kpi_wheel_cast_box(probe, obstacle, &plate.box, plate.reach, plane)) {
        return false;
    }
    const float along = kpi_dot(kpi_sub(plane->touch.point, plate.box.center), plate.box.axes.x);
    const float share =
        kpi_clamp(0.5F + (ahead ? -along : along) / (2 * plate.box.form.half.x), 0, 1);
    const float own = kpi_wheel_tire_rate(probe->caster->vehicles, wheel);
    const float softer = kpi_min(own, kpi_wheel_tire_rate(probe->caster->vehicles, other));
    const float given = probe->vehicle->tracks.stiffness;
    const float stiffness = given > 0 ? kpi_min(given, softer) : softer;
    plane->touch.depth *= share * stiffness / own;
    return plane->touch.depth > 0;
}
