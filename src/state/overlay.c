#include "state/overlay.h"

#include "base/atomic.h"
#include "geometry/geometry.h"
#include "world/leaves.h"

// Some records of one chunk.
struct overlay_piece {
    uint32_t chunk;
    uint32_t mask;
    uint32_t awake; // For bodies: their words of the two sets, which hold only bodies that move.
    uint32_t moved;
};

static uint32_t count_of_mask(uint32_t mask)
{
    mask -= mask >> 1 & 0x55555555U;
    mask = (mask & 0x33333333U) + (mask >> 2 & 0x33333333U);
    return ((mask + (mask >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24;
}

// Takes the lowest run of records off a mask, and returns its length.
static uint32_t take_run(uint32_t *mask, uint32_t *first)
{
    const uint32_t rest = *mask & (*mask + (*mask & (0 - *mask)));
    const uint32_t length = count_of_mask(*mask ^ rest);
    *first = kpi_lowest_bit(*mask);
    *mask = rest;
    return length;
}

static uint32_t *word_of_set(const struct kpi_array *set, uint32_t chunk)
{
    return (uint32_t *)set->items + chunk;
}

// A slot that stays as it is costs no atomic operation.
static void copy_geometry_slot(struct kpi_geometry_slot *to, const struct kpi_geometry_slot *from)
{
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the image has each chunk put back.
    if (to->geometry != from->geometry) {
        kpi_geometry_retain(from->geometry);
        kpi_geometry_release(to->geometry);
    }
    *to = *from;
}

// There is room. New slots are empty.
static void resize_geometry_slots(struct kpi_array *slots, uint32_t count)
{
    struct kpi_geometry_slot *items = slots->items;
    for (; slots->count > count; slots->count--) {
        kpi_geometry_release(items[slots->count - 1].geometry);
    }
    for (; slots->count < count; slots->count++) {
        items[slots->count] = (struct kpi_geometry_slot){NULL, KPI_NONE};
    }
}

void kpi_geometries_release(const struct kpi_array *slots)
{
    struct kpi_array copy = *slots;
    resize_geometry_slots(&copy, 0);
}

void kpi_overlay_free(struct kpi_overlay *overlay, struct kpi_memory *memory)
{
    kpi_image_release(overlay->image);
    kpi_geometries_release(&overlay->geometries);
    kpi_array_free(&overlay->geometries, memory);
    kpi_array_free(&overlay->bytes, memory);
}

kp_result kpi_check_snapshot_size(uint64_t size, kp_error *error)
{
    if (size > INT32_MAX) {
        return KPI_FAIL(error, KP_ERROR_LIMIT,
                        "the world's state has %g bytes; a snapshot holds at most 2 GiB",
                        (double)size);
    }
    return KP_OK;
}

// `changes` is for each array: the scene's own, or ones in which all has changed.
static kp_result reserve_overlay(struct kpi_overlay *overlay, struct kpi_memory *memory,
                                 const struct kpi_scene *scene, const struct kpi_changes *changes,
                                 kp_error *error)
{
    uint64_t size = 0;
    uint32_t slots = 0;
    for (uint32_t array = 0; array < KPI_TRACKED_COUNT; array++) {
        const struct kpi_array *records = kpi_tracked_array(scene, array);
        uint32_t count = 0;
        for (struct kpi_change_walk at =
                 kpi_change_walk_start(&changes[array], KPI_FOR_SNAPSHOTS, records->count);
             kpi_change_walk_next(&at);) {
            size += at.mask != 0 ? sizeof(struct overlay_piece) : 0;
            count += count_of_mask(at.mask);
        }
        slots += array == KPI_TRACKED_GEOMETRIES ? count : 0;
        size += array != KPI_TRACKED_GEOMETRIES ? (uint64_t)count * records->item_size : 0;
    }
    KPI_TRY(kpi_check_snapshot_size(size, error));
    if (!kpi_array_reserve(&overlay->bytes, memory, (uint32_t)size) ||
        !kpi_array_reserve(&overlay->geometries, memory, slots)) {
        return kpi_error_no_memory("the snapshot", error);
    }
    resize_geometry_slots(&overlay->geometries, slots);
    overlay->bytes.count = 0;
    return KP_OK;
}

static void append_to_overlay(struct kpi_overlay *overlay, const void *bytes, size_t size)
{
    memcpy((char *)overlay->bytes.items + overlay->bytes.count, bytes, size);
    overlay->bytes.count += (uint32_t)size;
}

static void take_overlay_part(struct kpi_overlay *overlay, const struct kpi_core *core,
                              enum kpi_tracked array, const struct kpi_changes *changes)
{
    const struct kpi_array *records = kpi_tracked_array(&core->scene, array);
    struct kpi_geometry_slot *slot = overlay->geometries.items;
    overlay->parts[array] = (struct kpi_overlay_part){overlay->bytes.count, 0};
    for (struct kpi_change_walk at =
             kpi_change_walk_start(changes, KPI_FOR_SNAPSHOTS, records->count);
         kpi_change_walk_next(&at);) {
        struct overlay_piece piece = {at.chunk, at.mask, 0, 0};
        if (at.mask == 0) {
            continue;
        }
        if (array == KPI_TRACKED_BODIES) {
            piece.awake = *word_of_set(&core->scene.awake, at.chunk);
            piece.moved = *word_of_set(&core->broad.moved, at.chunk);
        }
        append_to_overlay(overlay, &piece, sizeof piece);
        overlay->parts[array].pieces++;
        for (uint32_t first; piece.mask != 0;) {
            const uint32_t length = take_run(&piece.mask, &first);
            const void *run = kpi_array_at(records, at.chunk * KPI_CHUNK + first);
            for (uint32_t i = 0; array == KPI_TRACKED_GEOMETRIES && i < length; i++) {
                copy_geometry_slot(slot++, (const struct kpi_geometry_slot *)run + i);
            }
            if (array != KPI_TRACKED_GEOMETRIES) {
                append_to_overlay(overlay, run, (size_t)length * records->item_size);
            }
        }
    }
}

kp_result kpi_overlay_take(struct kpi_overlay *overlay, struct kpi_memory *memory,
                           const struct kpi_core *core, struct kpi_core *heads, kp_error *error)
{
    const struct kpi_scene *scene = &core->scene;
    struct kpi_tracker *tracker = (struct kpi_tracker *)&scene->tracker;
    struct kpi_image *spent;
    struct kpi_image *image = kpi_image_for_take(scene, kpi_tracker_open(scene), memory, &spent);
    struct kpi_changes everything[KPI_TRACKED_COUNT];
    for (uint32_t array = 0; image == NULL && array < KPI_TRACKED_COUNT; array++) {
        everything[array] = KPI_NO_CHANGES;
        everything[array].skipped = tracker->changes[array].skipped;
    }
    const struct kpi_changes *changes = image != NULL ? tracker->changes : everything;
    const kp_result result = reserve_overlay(overlay, memory, scene, changes, error);
    if (result == KP_OK) {
        for (uint32_t array = 0; array < KPI_TRACKED_COUNT; array++) {
            take_overlay_part(overlay, core, array, &changes[array]);
        }
        // Other threads may be at the tracker's list, so the copy leaves that out.
        const size_t before = offsetof(struct kpi_core, scene.tracker);
        const size_t after = before + sizeof *tracker;
        memcpy(heads, core, before);
        memcpy((char *)heads + after, (const char *)core + after, core->assembly->size - after);
        struct kpi_image *old = overlay->image;
        overlay->image = image;
        image = old;
    }
    kpi_unlock(&tracker->lock);
    kpi_image_release(spent);
    kpi_image_release(image);
    return result;
}

static uint32_t lasting_leaves(const struct kpi_core *core)
{
    return core->broad.fixed.leaves - core->scene.streaming.leaves;
}

bool kpi_overlay_reserve(const struct kpi_overlay *overlay, const struct kpi_core *heads,
                         struct kpi_core *core)
{
    const uint32_t bodies = heads->scene.bodies.records.count;
    const uint32_t leaves = lasting_leaves(heads);
    bool room = kpi_tree_reserve(&core->broad.fixed, &core->memory,
                                 leaves - kpi_min_u32(leaves, lasting_leaves(core))) &&
                kpi_bitset_reserve(&core->scene.awake, &core->memory, bodies) &&
                kpi_bitset_reserve(&core->broad.moved, &core->memory, bodies);
    for (uint32_t array = 0; array < KPI_TRACKED_COUNT && room; array++) {
        // Whatever the image has must be tracked, however short the array is.
        const bool shared = overlay->image != NULL && overlay->image->tables[array].count > 0;
        room = kpi_changes_cover(&core->scene.tracker.changes[array], &core->memory,
                                 kpi_max_u32(kpi_tracked_array(&heads->scene, array)->count,
                                             shared ? KPI_MOST_UNTRACKED + 1 : 0));
    }
    return room;
}

// One tracked array of a world, as it is being restored.
struct array_restore {
    struct kpi_core *core;
    enum kpi_tracked array;
    struct kpi_array *records;
    struct kpi_changes *changes;
    uint32_t leafless; // A list, through their `leaf`, of the shapes that need one.
};

static void put_back_shape(struct array_restore *restore, uint32_t index, const void *source)
{
    const struct kpi_scene *scene = &restore->core->scene;
    struct kpi_tree *tree = &restore->core->broad.fixed;
    struct kpi_shape *shape = kpi_array_at(restore->records, index);
    const uint32_t leaf = kpi_pool_is_live(&scene->shapes, index) ? shape->leaf : KPI_NONE;
    memcpy(shape, source, sizeof *shape);
    shape->leaf = KPI_NONE;
    if (!kpi_pool_is_live(&scene->shapes, index) || !kpi_shape_wants_leaf(scene, shape)) {
        if (leaf != KPI_NONE) {
            kpi_tree_remove(tree, leaf);
        }
    } else if (leaf == KPI_NONE) {
        shape->leaf = restore->leafless;
        restore->leafless = index;
    } else {
        const struct kpi_box box = kpi_shape_world_box(scene, shape);
        const struct kpi_box *old = &kpi_tree_at(tree, leaf)->box;
        shape->leaf = leaf;
        if (!kpi_box_contains(old, &box) || !kpi_box_contains(&box, old)) {
            kpi_tree_move(tree, leaf, box);
        }
    }
}

static void put_back_run(struct array_restore *restore, uint32_t first, uint32_t length,
                         const char *source)
{
    const size_t size = restore->records->item_size;
    void *run = kpi_array_at(restore->records, first);
    if (restore->array == KPI_TRACKED_SHAPES) {
        for (uint32_t i = 0; i < length; i++) {
            put_back_shape(restore, first + i, source + i * size);
        }
    } else if (restore->array == KPI_TRACKED_GEOMETRIES) {
        for (uint32_t i = 0; i < length; i++) {
            copy_geometry_slot((struct kpi_geometry_slot *)run + i,
                               (const void *)(source + i * size));
        }
    } else {
        memcpy(run, source, length * size);
    }
    for (uint32_t i = 0; restore->array == KPI_TRACKED_BODIES && i < length; i++) {
        struct kpi_body *body = (struct kpi_body *)run + i;
        if (body->type == KP_BODY_STATIC) {
            body->first_pair = KPI_NONE;
            body->pair_count = body->unsorted = 0;
        }
    }
}

// Gives the array its length. New records are free, and like those that go they are marked.
static void resize_for_restore(const struct array_restore *restore, uint32_t count)
{
    struct kpi_core *core = restore->core;
    struct kpi_array *records = restore->records;
    const uint32_t low = kpi_min_u32(count, records->count);
    const uint32_t high = kpi_max_u32(count, records->count);
    for (uint32_t i = low / KPI_CHUNK; i < kpi_chunks_of(high); i++) {
        kpi_changes_mark(restore->changes, i, kpi_chunk_mask(i, high) & ~kpi_chunk_mask(i, low));
    }
    if (restore->array == KPI_TRACKED_GEOMETRIES) {
        resize_geometry_slots(records, count);
    }
    for (uint32_t i = low; restore->array == KPI_TRACKED_SHAPES && i < high; i++) {
        struct kpi_shape *shape = kpi_array_at(records, i);
        if (i < records->count && kpi_pool_is_live(&core->scene.shapes, i) &&
            shape->leaf != KPI_NONE) {
            kpi_tree_remove(&core->broad.fixed, shape->leaf);
        }
        shape->slot.next_free = KPI_NONE;
    }
    records->count = count;
}

// Visits the pieces of one array's part of an overlay.
struct piece_walk {
    const char *next;
    uint32_t left;
    size_t item_size; // 0 if the records are elsewhere.
    struct overlay_piece piece;
    const char *records;
};

static struct piece_walk walk_pieces(const struct kpi_overlay *overlay,
                                     const struct array_restore *restore)
{
    const struct kpi_overlay_part *part = &overlay->parts[restore->array];
    return (struct piece_walk){
        .next = part->pieces > 0 ? kpi_array_at(&overlay->bytes, part->start) : NULL,
        .left = part->pieces,
        .item_size = restore->array != KPI_TRACKED_GEOMETRIES ? restore->records->item_size : 0};
}

static bool next_piece(struct piece_walk *walk)
{
    if (walk->left == 0) {
        return false;
    }
    walk->left--;
    memcpy(&walk->piece, walk->next, sizeof walk->piece);
    walk->records = walk->next + sizeof walk->piece;
    walk->next = walk->records + count_of_mask(walk->piece.mask) * walk->item_size;
    return true;
}

// Leaves marked only the records that the overlay lacks. Some chunks of the list have no marks
// then.
static void put_back_overlay(struct array_restore *restore, const struct kpi_overlay *overlay)
{
    const char *source = overlay->geometries.items;
    for (struct piece_walk at = walk_pieces(overlay, restore); next_piece(&at);) {
        const struct overlay_piece *piece = &at.piece;
        source = at.item_size > 0 ? at.records : source;
        for (uint32_t left = piece->mask, first; left != 0;) {
            const uint32_t length = take_run(&left, &first);
            put_back_run(restore, piece->chunk * KPI_CHUNK + first, length, source);
            source += (size_t)length * restore->records->item_size;
        }
        if (restore->array == KPI_TRACKED_BODIES) {
            *word_of_set(&restore->core->scene.awake, piece->chunk) = piece->awake;
            *word_of_set(&restore->core->broad.moved, piece->chunk) = piece->moved;
        }
        kpi_changes_mark_for(restore->changes, KPI_FOR_HASH, piece->chunk, piece->mask);
        if (kpi_changes_track(restore->changes, piece->chunk)) {
            kpi_chunk_at(restore->changes, piece->chunk)->marks[KPI_FOR_SNAPSHOTS] &= ~piece->mask;
        }
    }
}

// Leaves nothing marked.
static void put_back_image(struct array_restore *restore, const struct kpi_image *image)
{
    struct kpi_changes *changes = restore->changes;
    for (struct kpi_change_walk at =
             kpi_change_walk_start(changes, KPI_FOR_SNAPSHOTS, restore->records->count);
         kpi_change_walk_next(&at) && kpi_changes_track(changes, at.chunk);) {
        kpi_changes_mark_for(changes, KPI_FOR_HASH, at.chunk, at.mask);
        kpi_chunk_at(changes, at.chunk)->marks[KPI_FOR_SNAPSHOTS] = 0;
        for (uint32_t first; at.mask != 0;) {
            const uint32_t length = take_run(&at.mask, &first);
            put_back_run(restore, at.chunk * KPI_CHUNK + first, length,
                         kpi_image_chunk_at(image, restore->array, at.chunk)->records +
                             (size_t)first * restore->records->item_size);
        }
    }
    kpi_changes_prune(changes, KPI_FOR_SNAPSHOTS);
}

// The world has been equal to `watched`, which is not null, but for its marks.
static void mark_other_chunks(const struct array_restore *restore, const struct kpi_image *watched,
                              const struct kpi_image *wanted)
{
    for (uint32_t i = restore->changes->skipped; i < restore->changes->chunks.count; i++) {
        if (kpi_image_chunk_at(watched, restore->array, i) !=
            kpi_image_chunk_at(wanted, restore->array, i)) {
            kpi_changes_mark_for(restore->changes, KPI_FOR_SNAPSHOTS, i, UINT32_MAX);
        }
    }
}

static void clear_sets_of_bodies(const struct kpi_core *core)
{
    const struct kpi_scene *scene = &core->scene;
    for (struct kpi_change_walk at =
             kpi_change_walk_start(&scene->tracker.changes[KPI_TRACKED_BODIES], KPI_FOR_SNAPSHOTS,
                                   scene->bodies.records.count);
         kpi_change_walk_next(&at);) {
        if (at.mask != 0) {
            *word_of_set(&scene->awake, at.chunk) = *word_of_set(&core->broad.moved, at.chunk) = 0;
        }
    }
}

// Only after all removals, so that the tree never needs more room than it has had.
static void add_missing_leaves(const struct array_restore *restore)
{
    struct kpi_core *core = restore->core;
    for (uint32_t index = restore->leafless, next; index != KPI_NONE; index = next) {
        struct kpi_shape *shape = kpi_array_at(restore->records, index);
        next = shape->leaf;
        shape->leaf =
            kpi_tree_insert(&core->broad.fixed, kpi_shape_world_box(&core->scene, shape), index);
    }
}

void kpi_overlay_restore(const struct kpi_overlay *overlay, const struct kpi_core *heads,
                         struct kpi_core *core)
{
    struct kpi_tracker *tracker = &core->scene.tracker;
    struct kpi_image *watched = kpi_tracker_open(&core->scene);
    clear_sets_of_bodies(core);
    for (uint32_t array = 0; array < KPI_TRACKED_COUNT; array++) {
        struct array_restore restore = {core, array, kpi_tracked_array(&core->scene, array),
                                        &tracker->changes[array], KPI_NONE};
        resize_for_restore(&restore, kpi_tracked_array(&heads->scene, array)->count);
        if (watched != NULL && watched != overlay->image) {
            mark_other_chunks(&restore, watched, overlay->image);
        }
        put_back_overlay(&restore, overlay);
        put_back_image(&restore, overlay->image);
        for (struct piece_walk at = walk_pieces(overlay, &restore); next_piece(&at);) {
            kpi_changes_mark_for(restore.changes, KPI_FOR_SNAPSHOTS, at.piece.chunk, at.piece.mask);
        }
        add_missing_leaves(&restore);
    }
    kpi_tracker_watch(tracker, overlay->image);
    kpi_unlock(&tracker->lock);
    kpi_image_release(watched);
}
