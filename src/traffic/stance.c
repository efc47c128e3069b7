#include "traffic/stance.h"

#include "vehicle/suspension/mounting.h"

// Wheels that are nearer together than this, along the vehicle, do not hold its pitch.
#define SHORTEST_WHEELBASE 0.25 // m

// A spring's rate is measured over this share of its load.
#define RATE_STEP 0.1F

// All that stands on a vehicle's wheels and its hitch.
struct burden {
    double weight; // N
    double moment; // N m: that times its x.
};

static float turning_axle(const struct kpi_vehicles *vehicles, const struct kpi_vehicle *vehicle,
                          const struct kpi_body *body)
{
    float sum = 0;
    float count = 0;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        if (!kpi_wheel_steers(vehicles, wheel)) {
            sum += wheel->mount.hub.x;
            count++;
        }
    }
    return count > 0 ? sum / count : kpi_vehicle_center(vehicle, body).x;
}

// With the chassis at the height z, a wheel carries  force - rate z.
struct wheel_spring {
    double force; // N
    double rate;  // N/m of its spring and its tire.
    double x;     // m
};

static struct wheel_spring spring_of_wheel(const struct kpi_vehicles *vehicles,
                                           const struct kpi_wheel *wheel, float gravity)
{
    const kp_wheel_def *def = kpi_wheel_def(vehicles, wheel);
    const kp_suspension_def *suspension = &kpi_wheel_suspension(vehicles, wheel)->def;
    const float load = kpi_max(wheel->masses.carried * gravity, 1);
    const float rest = kpi_compression_under(def, suspension, load - def->unsprung_mass * gravity);
    const float more = kpi_compression_under(def, suspension,
                                             (1 + RATE_STEP) * load - def->unsprung_mass * gravity);
    const double give = 1.0 / kpi_wheel_tire_rate(vehicles, wheel); // m/N
    const double rate = 1 / (kpi_max(more - rest, 0) / (RATE_STEP * load) + give);
    // The radius is that under this load at the tire's own pressure.
    const double radius = def->radius - load * (give - 1.0 / wheel->masses.tire_rate);
    return (struct wheel_spring){load + rate * (radius - wheel->mount.hub.z - rest), rate,
                                 wheel->mount.hub.x};
}

// Balances the burden on the springs of some `wheels`, a bit for each. A vehicle that `hangs` on a
// hitch leaves its pitch to that.
static void balance_on_wheels(struct kpi_stance *stance, const struct wheel_spring *springs,
                              uint32_t wheels, struct burden burden, bool hangs)
{
    double rates[3] = {0, 0, 0}; // Times 1, x and x^2.
    struct burden excess = {-burden.weight, -burden.moment};
    for (; wheels != 0; wheels &= wheels - 1) {
        const struct wheel_spring *spring = &springs[kpi_lowest_bit(wheels)];
        rates[0] += spring->rate;
        rates[1] += spring->rate * spring->x;
        rates[2] += spring->rate * spring->x * spring->x;
        excess.weight += spring->force;
        excess.moment += spring->force * spring->x;
    }
    const double middle = rates[1] / rates[0];
    const double spread = rates[2] - rates[1] * middle;
    const bool pitches = !hangs && spread > rates[0] * SHORTEST_WHEELBASE * SHORTEST_WHEELBASE / 4;
    stance->slope =
        pitches ? kpi_clamp(kpi_rounded((excess.moment - excess.weight * middle) / spread), -1, 1)
                : 0;
    stance->height = kpi_clamp(kpi_rounded(excess.weight / rates[0] - stance->slope * middle),
                               -KPI_LONGEST, KPI_LONGEST);
}

static struct kpi_stance stance_under(const struct kpi_core *core,
                                      const struct kpi_vehicle *vehicle, struct burden burden,
                                      bool hangs)
{
    const struct kpi_vehicles *vehicles = kpi_vehicles_of(core);
    const struct kpi_body *body = kpi_body_at(&core->scene, vehicle->body);
    struct wheel_spring springs[KP_MAX_WHEELS];
    uint32_t wheels = 0;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        springs[i] = spring_of_wheel(vehicles, wheel, kpi_length(core->def.gravity));
        wheels |= wheel->released ? 0 : 1U << i;
    }
    // Without wheels it lies on its shapes.
    const kp_vec3 up = kpi_rotate(vehicle->frame, KPI_UNIT_MATRIX.z);
    const kp_vec3 middle = kpi_add(kpi_box_center(body->local_box), body->center);
    struct kpi_stance stance = {.height = kpi_dot(kpi_box_half(body->local_box), kpi_absolute(up)) -
                                          kpi_dot(middle, up),
                                .axle = turning_axle(vehicles, vehicle, body)};

    // A wheel that would have to pull, such as the idler of a track, is off the ground.
    for (uint32_t before = 0; wheels != 0 && wheels != before;) {
        balance_on_wheels(&stance, springs, wheels, burden, hangs);
        before = wheels;
        for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
            const double height = stance.height + stance.slope * springs[i].x;
            const bool pulls = springs[i].force / springs[i].rate < height - KPI_OFF_THE_ROAD;
            wheels &= pulls ? ~(1U << i) : UINT32_MAX;
        }
    }
    return stance;
}

// Moves a trailer's load on its hitch to the vehicle ahead.
static void load_hitch(const struct kpi_core *core, const struct kpi_road_rig *rig, uint32_t place,
                       struct burden *burdens)
{
    const struct kpi_rig_member *member = &rig->members[place];
    const struct kpi_vehicle *vehicle = member->vehicle;
    const double axle =
        turning_axle(kpi_vehicles_of(core), vehicle, kpi_body_at(&core->scene, vehicle->body));
    const double tongue = kpi_member_anchor(member).x - axle;
    if (fabs(tongue) > SHORTEST_WHEELBASE) {
        const double load = (burdens[place].moment - burdens[place].weight * axle) / tongue;
        const kp_quat frame = rig->members[member->ahead].vehicle->frame;
        burdens[place].weight -= load;
        burdens[member->ahead].weight += load;
        burdens[member->ahead].moment += load * kpi_unrotate(frame, member->joint->anchor[0]).x;
    }
}

void kpi_road_rig_stand(const struct kpi_core *core, const struct kpi_road_rig *rig)
{
    struct burden burdens[KP_MAX_DISTANT_RIG];
    for (uint32_t i = 0; i < rig->count; i++) {
        const struct kpi_vehicle *vehicle = rig->members[i].vehicle;
        const struct kpi_body *body = kpi_body_at(&core->scene, vehicle->body);
        const double weight = body->mass * body->gravity_scale * kpi_length(core->def.gravity);
        burdens[i] = (struct burden){weight, weight * kpi_vehicle_center(vehicle, body).x};
    }
    for (uint32_t i = rig->count; i-- > 0;) {
        if (kpi_member_trails(&rig->members[i])) {
            load_hitch(core, rig, i, burdens);
        }
    }
    for (uint32_t i = 0; i < rig->count; i++) {
        const struct kpi_rig_member *member = &rig->members[i];
        struct kpi_stance *stance = &kpi_distant_of(core, member->vehicle)->stance;
        *stance = stance_under(core, member->vehicle, burdens[i], kpi_member_trails(member));
        if (kpi_member_trails(member)) {
            const struct kpi_vehicle *ahead = rig->members[member->ahead].vehicle;
            stance->hitch = kpi_stance_height(&kpi_distant_of(core, ahead)->stance,
                                              kpi_unrotate(ahead->frame, member->joint->anchor[0]));
        }
    }
}
