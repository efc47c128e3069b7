#include "solver/islands.h"

#define STILL_SPEED 0.03F // m/s of a body's fastest point
#define STILL_ENOUGH 0.5F // s

static uint32_t island_root(const struct kpi_scene *scene, uint32_t index)
{
    for (;;) {
        struct kpi_body *body = kpi_body_at(scene, index);
        if (body->row == index) {
            return index;
        }
        body->row = kpi_body_at(scene, body->row)->row;
        index = body->row;
    }
}

static bool is_dynamic(const struct kpi_scene *scene, uint32_t index)
{
    return kpi_body_at(scene, index)->type == KP_BODY_DYNAMIC;
}

void kpi_islands_join(const struct kpi_scene *scene, uint32_t body_a, uint32_t body_b)
{
    if (is_dynamic(scene, body_a) && is_dynamic(scene, body_b)) {
        const uint32_t root_a = island_root(scene, body_a);
        const uint32_t root_b = island_root(scene, body_b);
        kpi_body_at(scene, kpi_max_u32(root_a, root_b))->row = kpi_min_u32(root_a, root_b);
    }
}

// The end of a link whose island it belongs to.
static uint32_t link_home(const struct kpi_scene *scene, const struct kpi_link *link)
{
    return link->body[is_dynamic(scene, link->body[0]) ? 0 : 1];
}

// The lists before they are sorted into islands.
struct unsorted_lists {
    uint32_t *bodies;
    uint32_t *roots;
    uint32_t *links;
    uint32_t body_count;
    uint32_t link_count;
};

static void list_and_join(struct unsorted_lists *lists, const struct kpi_scene *scene,
                          const struct kpi_contacts *contacts)
{
    const uint32_t *woken = scene->woken.items;
    for (uint32_t i = 0; i < scene->woken.count; i++) {
        if (!is_dynamic(scene, woken[i])) {
            continue;
        }
        lists->bodies[lists->body_count++] = woken[i];
        for (uint32_t j = kpi_body_at(scene, woken[i])->first_link; j != KPI_NONE;) {
            const struct kpi_link *link = kpi_link_at(scene, j);
            if ((link->flags & KPI_LINK_BINDS) != 0 && link_home(scene, link) == woken[i]) {
                lists->links[lists->link_count++] = j;
                kpi_islands_join(scene, link->body[0], link->body[1]);
            }
            j = link->next[kpi_link_end(link, woken[i])];
        }
    }
    const uint32_t *active = contacts->active.items;
    for (uint32_t i = 0; i < contacts->active.count; i++) {
        const struct kpi_manifold *manifold = kpi_manifold_at(contacts, active[i]);
        kpi_islands_join(scene, manifold->body[0], manifold->body[1]);
    }
}

// Sets each body's `row` to the number of its island, and returns how many there are.
static uint32_t number_islands(const struct unsorted_lists *lists, const struct kpi_scene *scene)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < lists->body_count; i++) {
        lists->roots[i] = island_root(scene, lists->bodies[i]);
    }
    for (uint32_t i = 0; i < lists->body_count; i++) {
        if (lists->roots[i] == lists->bodies[i]) {
            kpi_body_at(scene, lists->bodies[i])->row = count++;
        }
    }
    for (uint32_t i = 0; i < lists->body_count; i++) {
        kpi_body_at(scene, lists->bodies[i])->row = kpi_body_at(scene, lists->roots[i])->row;
    }
    return count;
}

// Steps each island's three cursors over its items. With `out`, also writes the items there.
static void deal_items(struct kpi_island *cursors, const struct kpi_islands *out,
                       const struct unsorted_lists *lists, const struct kpi_scene *scene,
                       const struct kpi_contacts *contacts)
{
    const uint32_t *active = contacts->active.items;
    for (uint32_t i = 0; i < lists->body_count; i++) {
        const struct kpi_body *body = kpi_body_at(scene, lists->bodies[i]);
        const uint32_t place = cursors[body->row].first_body++;
        if (out != NULL) {
            out->bodies[place] = lists->bodies[i];
        } else {
            cursors[body->row].sort =
                body->vehicle != KPI_NONE ? KPI_ISLAND_LONE_VEHICLE : KPI_ISLAND_LONE_BODY;
        }
    }
    for (uint32_t i = 0; i < contacts->active.count; i++) {
        const uint32_t body = kpi_manifold_at(contacts, active[i])->body[0];
        const uint32_t place = cursors[kpi_body_at(scene, body)->row].first_contact++;
        if (out != NULL) {
            out->contacts[place] = active[i];
        }
    }
    for (uint32_t i = 0; i < lists->link_count; i++) {
        const uint32_t body = link_home(scene, kpi_link_at(scene, lists->links[i]));
        const uint32_t place = cursors[kpi_body_at(scene, body)->row].first_link++;
        if (out != NULL) {
            out->links[place] = lists->links[i];
        }
    }
}

// Turns each island's three counts into where its items start, taking the sorts in order.
static void order_islands(struct kpi_islands *islands, struct kpi_island *counts)
{
    uint32_t present = 0;
    for (uint32_t i = 0; i < islands->count; i++) {
        struct kpi_island *island = &counts[i];
        if (island->first_link > 0) {
            island->sort =
                island->first_contact > 0 ? KPI_ISLAND_JOINTED_TOUCHING : KPI_ISLAND_JOINTED;
        } else if (island->first_contact > 0 || island->first_body > 1) {
            island->sort = KPI_ISLAND_TOUCHING;
        }
        present |= 1U << island->sort;
    }
    struct kpi_island next = {0};
    uint32_t rank = 0;
    for (; present != 0; present &= present - 1) {
        next.sort = kpi_lowest_bit(present);
        for (uint32_t i = 0; i < islands->count; i++) {
            const struct kpi_island sizes = counts[i];
            if (sizes.sort == next.sort) {
                islands->islands[rank++] = counts[i] = next;
                next.first_body += sizes.first_body;
                next.first_contact += sizes.first_contact;
                next.first_link += sizes.first_link;
            }
        }
    }
    next.sort = KPI_ISLAND_SORTS;
    islands->islands[rank] = next;
}

bool kpi_islands_build(struct kpi_islands *islands, struct kpi_arena *arena,
                       const struct kpi_scene *scene, const struct kpi_contacts *contacts)
{
    const uint32_t most = scene->woken.count;
    struct unsorted_lists lists = {.bodies = kpi_arena_take(arena, most, sizeof(uint32_t)),
                                   .roots = kpi_arena_take(arena, most, sizeof(uint32_t)),
                                   .links =
                                       kpi_arena_take(arena, scene->links.live, sizeof(uint32_t))};
    struct kpi_island *cursors = kpi_arena_take(arena, most, sizeof *cursors);
    *islands = (struct kpi_islands){
        .islands = kpi_arena_take(arena, most + 1, sizeof(struct kpi_island)),
        .bodies = kpi_arena_take(arena, most, sizeof(uint32_t)),
        .contacts = kpi_arena_take(arena, contacts->active.capacity, sizeof(uint32_t)),
        .links = kpi_arena_take(arena, scene->links.live, sizeof(uint32_t))};
    if (arena->failed) {
        return false;
    }
    list_and_join(&lists, scene, contacts);
    islands->count = number_islands(&lists, scene);
    memset(cursors, 0, islands->count * sizeof *cursors);
    deal_items(cursors, NULL, &lists, scene, contacts);
    order_islands(islands, cursors);
    deal_items(cursors, islands, &lists, scene, contacts);
    return true;
}

static bool has_been_still(struct kpi_body *body, float dt)
{
    // A body without shapes still turns.
    const float reach = kpi_max(body->reach, 0.1F);
    const bool still = (body->flags & (KP_BODY_NO_SLEEP | KPI_BODY_RESTLESS)) == 0 &&
                       kpi_length(body->linear) + kpi_length(body->angular) * reach < STILL_SPEED;
    body->still_time = still ? kpi_min(body->still_time + dt, STILL_ENOUGH) : 0;
    return body->still_time >= STILL_ENOUGH;
}

void kpi_islands_sleep(const struct kpi_islands *islands, struct kpi_scene *scene,
                       struct kpi_broad_phase *broad, float dt)
{
    for (uint32_t i = 0; i < islands->count; i++) {
        const uint32_t *bodies = &islands->bodies[islands->islands[i].first_body];
        const uint32_t count = islands->islands[i + 1].first_body - islands->islands[i].first_body;
        bool all_still = true;
        for (uint32_t j = 0; j < count; j++) {
            all_still &= has_been_still(kpi_body_at(scene, bodies[j]), dt);
        }
        for (uint32_t j = 0; all_still && j < count; j++) {
            struct kpi_body *body = kpi_body_at(scene, bodies[j]);
            body->linear = body->angular = KPI_ZERO;
            body->next_asleep = bodies[(j + 1) % count];
            kpi_bitset_remove(&scene->awake, bodies[j]);
            kpi_broad_phase_sweep(broad, scene, bodies[j], 0);
        }
    }
}
