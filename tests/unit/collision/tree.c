// The tree of the broad phase, against a plain list of the same boxes.
#include "collision/tree.h"
#include "support/test.h"

enum {
    BOXES = 2000,
    PROBES = 100
};

struct entry {
    struct kpi_box box;
    uint32_t item;
    uint32_t leaf; // KPI_NONE while it is out of the tree.
};

struct fixture {
    struct kpi_memory memory;
    struct kpi_tree tree;
    struct entry entries[BOXES];
};

// Mostly props on a wide ground. Some are huge, some far away, and some all in one place.
static struct kpi_box random_box(struct random *random)
{
    const uint32_t sort = random_below(random, 50);
    const kp_vec3 place = kpi_times(random_vector(random, 100), (kp_vec3){1, 0.02F, 1});
    const kp_vec3 half = kpi_absolute(random_vector(random, sort == 0 ? 500 : 1.5F));
    if (sort < 3 && sort > 0) {
        return kpi_box_around(KPI_ZERO, kpi_splat(1));
    }
    return kpi_box_around(kpi_scale(place, sort == 3 ? 1e6F : 1), half);
}

static void fixture_begin(struct fixture *fixture)
{
    struct random random = {1};
    *fixture = (struct fixture){.tree = KPI_EMPTY_TREE};
    assert_true(kpi_tree_reserve(&fixture->tree, &fixture->memory, BOXES));
    for (uint32_t i = 0; i < BOXES; i++) {
        fixture->entries[i] = (struct entry){random_box(&random), i, KPI_NONE};
    }
}

// Adds, moves a little, moves far and removes, at random.
static void churn(struct fixture *fixture, struct random *random, uint32_t edits)
{
    for (uint32_t i = 0; i < edits; i++) {
        struct entry *entry = &fixture->entries[random_below(random, BOXES)];
        const uint32_t edit = random_below(random, 3);
        if (entry->leaf == KPI_NONE) {
            entry->leaf = kpi_tree_insert(&fixture->tree, entry->box, entry->item);
        } else if (edit == 0) {
            kpi_tree_remove(&fixture->tree, entry->leaf);
            entry->leaf = KPI_NONE;
        } else {
            const kp_vec3 shift = random_vector(random, 0.5F);
            const struct kpi_box near = {kpi_add(entry->box.low, shift),
                                         kpi_add(entry->box.high, shift)};
            entry->box = edit == 1 ? near : random_box(random);
            kpi_tree_move(&fixture->tree, entry->leaf, entry->box);
        }
    }
}

static void assert_same_shape(const struct kpi_tree *a, const struct kpi_tree *b)
{
    const struct kpi_box all = kpi_box_around(KPI_ZERO, kpi_splat(1e12F));
    uint32_t leaves[] = {KPI_NONE, KPI_NONE};
    assert_int_equal(a->leaves, b->leaves);
    for (uint32_t i = 0; i < a->leaves; i++) {
        uint32_t own = leaves[0] = kpi_tree_next(a, &all, leaves[0]);
        uint32_t other = leaves[1] = kpi_tree_next(b, &all, leaves[1]);
        assert_int_equal(kpi_tree_at(a, own)->child[0], kpi_tree_at(b, other)->child[0]);
        while (own != KPI_NONE && other != KPI_NONE) {
            assert_memory_equal(&kpi_tree_at(a, own)->box, &kpi_tree_at(b, other)->box, sizeof all);
            assert_int_equal(kpi_tree_at(a, own)->split, kpi_tree_at(b, other)->split);
            own = kpi_tree_at(a, own)->parent;
            other = kpi_tree_at(b, other)->parent;
        }
        assert_int_equal(own, other);
    }
}

// Builds a second tree of the leaves of the first that lie within a box, in batches of at most
// `most`, and takes all others out of the first.
static void assert_batches_build_it(struct kpi_box within, uint32_t most)
{
    static struct fixture edited;
    static struct fixture fresh;
    struct random random = {2 + most};
    fixture_begin(&edited);
    fixture_begin(&fresh);
    churn(&edited, &random, 10 * BOXES);
    for (const struct entry *entry = edited.entries; entry < edited.entries + BOXES;) {
        uint32_t staged = KPI_NONE;
        for (uint32_t left = most - random_below(&random, most / 2 + 1);
             left > 0 && entry < edited.entries + BOXES; left--, entry++) {
            if (entry->leaf != KPI_NONE && kpi_box_contains(&within, &entry->box)) {
                const uint32_t leaf = kpi_tree_stage(&fresh.tree, &staged, entry->box, entry->item);
                assert_int_equal(kpi_tree_at(&fresh.tree, leaf)->child[0], entry->item);
            } else if (entry->leaf != KPI_NONE) {
                kpi_tree_remove(&edited.tree, entry->leaf);
            }
        }
        kpi_tree_insert_staged(&fresh.tree, staged);
    }
    assert_true(fresh.tree.leaves > 10);
    assert_true(fresh.tree.nodes.count <= 2 * fresh.tree.leaves - 1);
    assert_same_shape(&edited.tree, &fresh.tree);
    kpi_array_free(&edited.tree.nodes, &edited.memory);
    kpi_array_free(&fresh.tree.nodes, &fresh.memory);
}

static void its_shape_follows_from_its_boxes_alone(void **state)
{
    (void)state;
    const float reaches[] = {1e12F, 200, 2}; // m. The last holds those that are in one place.
    const uint32_t batches[] = {1, 40, 300, 2 * BOXES};
    for (uint32_t i = 0; i < KPI_COUNT(reaches); i++) {
        for (uint32_t j = 0; j < KPI_COUNT(batches); j++) {
            assert_batches_build_it(kpi_box_around(KPI_ZERO, kpi_splat(reaches[i])), batches[j]);
        }
    }
}

// Each leaf that overlaps the search's box is met once, but for `skipped`.
static void assert_search_is_exact(const struct fixture *fixture, struct kpi_tree_search *search,
                                   uint32_t skipped)
{
    uint32_t met[BOXES] = {0};
    uint32_t leaves[7];
    for (uint32_t count = KPI_COUNT(leaves); count == KPI_COUNT(leaves);) {
        count = kpi_tree_search_more(search, &fixture->tree, leaves, KPI_COUNT(leaves));
        for (uint32_t i = 0; i < count; i++) {
            met[kpi_tree_at(&fixture->tree, leaves[i])->child[0]]++;
        }
    }
    for (uint32_t i = 0; i < BOXES; i++) {
        const struct entry *entry = &fixture->entries[i];
        assert_int_equal(met[i], entry->leaf != KPI_NONE && entry->leaf != skipped &&
                                     kpi_box_overlaps(&entry->box, &search->box));
    }
}

static void assert_cast_is_exact(const struct fixture *fixture, struct kpi_box start,
                                 kp_vec3 direction, float reach)
{
    uint32_t met[BOXES] = {0};
    struct kpi_tree_cast cast;
    kpi_tree_cast_aim(&cast, start, direction);
    kpi_tree_cast_below(&cast, fixture->tree.root);
    for (uint32_t item = kpi_tree_cast_next(&cast, &fixture->tree, reach); item != KPI_NONE;
         item = kpi_tree_cast_next(&cast, &fixture->tree, reach)) {
        met[item]++;
    }
    for (uint32_t i = 0; i < BOXES; i++) {
        const struct kpi_box *box = &fixture->entries[i].box;
        float enter = 0;
        float leave = reach;
        const bool crosses = kpi_box_clip(
            (struct kpi_box){kpi_sub(box->low, start.high), kpi_sub(box->high, start.low)},
            KPI_ZERO, kpi_reciprocal(direction), &enter, &leave);
        assert_int_equal(met[i], fixture->entries[i].leaf != KPI_NONE && crosses);
    }
}

static void searches_and_casts_meet_just_what_they_cross(void **state)
{
    (void)state;
    static struct fixture fixture;
    struct random random = {3};
    fixture_begin(&fixture);
    for (uint32_t i = 0; i < PROBES; i++) {
        churn(&fixture, &random, BOXES / 10);
        const struct kpi_box box = kpi_box_grow(random_box(&random), i % 10 == 0 ? 200 : 0);
        struct kpi_tree_search search;
        kpi_tree_search_below(&search, box, fixture.tree.root);
        assert_search_is_exact(&fixture, &search, KPI_NONE);
        const uint32_t leaf = fixture.entries[random_below(&random, BOXES)].leaf;
        if (leaf != KPI_NONE) {
            kpi_tree_search_around(&search, &fixture.tree, leaf);
            assert_search_is_exact(&fixture, &search, leaf);
        }
        assert_cast_is_exact(&fixture, box,
                             i % 3 == 0 ? (kp_vec3){-1, 0, 0} : random_direction(&random), 100);
    }
    kpi_array_free(&fixture.tree.nodes, &fixture.memory);
}

// A small box should be tested against a few nodes on each of about log2(n) levels.
static void a_ground_that_comes_first_does_not_spoil_it(void **state)
{
    (void)state;
    static struct fixture fixture;
    struct random random = {4};
    fixture_begin(&fixture);
    for (uint32_t i = 0; i < BOXES; i++) {
        const kp_vec3 place = {(float)i / 2 - 500, 0, random_between(&random, -500, 500)};
        (void)kpi_tree_insert(&fixture.tree,
                              i == 0 ? kpi_box_around(KPI_ZERO, (kp_vec3){512, 1, 512})
                                     : kpi_box_around(place, kpi_splat(1)),
                              i);
    }
    uint32_t tests = 0;
    for (uint32_t i = 0; i < PROBES; i++) {
        const struct kpi_box box = kpi_box_around(
            kpi_times(random_vector(&random, 500), (kp_vec3){1, 0, 1}), kpi_splat(1));
        for (uint32_t j = 0; j < fixture.tree.nodes.count; j++) {
            const struct kpi_tree_node *node = kpi_tree_at(&fixture.tree, j);
            tests += node->split != 0 && kpi_box_overlaps(&node->box, &box) ? 2 : 0;
        }
    }
    assert_true(tests < PROBES * 3 * log2(BOXES));
    kpi_array_free(&fixture.tree.nodes, &fixture.memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_shape_follows_from_its_boxes_alone),
        cmocka_unit_test(searches_and_casts_meet_just_what_they_cross),
        cmocka_unit_test(a_ground_that_comes_first_does_not_spoil_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
