// Each process steps at once with its own player's pad and a guess at the other's. When the real
// pad comes and the guess was wrong, it restores the snapshot of that step and plays forward again.
// Every packet repeats all the pads that are not yet acknowledged, so a lost one is never resent.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "runner/netplay.h"

#include "runner/duel.h"
#include "runner/wire.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE 60.0     // s of silence after which the other player is given up.
#define SEND_RATE 60.0    // Hz
#define HIGHEST_RATE 240. // Hz of steps, at which the window still spans the lag.

enum {
    WINDOW = 64, // How many steps a player may be ahead of what they know of the other.
    PACKET_PADS = 2 * WINDOW
};

// Both ends are this program on this machine, so it goes as it lies in memory.
struct packet {
    uint32_t known; // How many of the receiver's pads the sender has.
    uint32_t first; // The step of `pads[0]`.
    uint32_t count;
    uint32_t finished; // 1 once the sender has played every step with real pads; 2 once both have.
    uint64_t hash;     // Then, of its world.
    uint32_t rollbacks;
    struct pad pads[PACKET_PADS];
};

struct peer {
    uint32_t player;
    struct wire *wire;
    kp_world *world;
    struct duel duel;
    double dt;           // s
    uint32_t step_count; // Of the whole game.
    uint32_t step;       // The next to be played.
    struct pad (*pads)[2];
    uint32_t known;        // How many of the other's pads are real. The rest are guesses.
    uint32_t acknowledged; // How many of its own the other has.
    struct {
        kp_snapshot *snapshot;
        struct duel duel;
    } past[WINDOW];     // From just before each step.
    struct packet news; // The last that came.
    uint32_t rollbacks;
    uint32_t replayed;
    uint32_t deepest;
};

static void play_step(struct peer *peer, uint32_t step)
{
    // The guess: they hold on to what they last did, but press nothing anew.
    if (step >= peer->known && peer->known > 0) {
        struct pad *guess = &peer->pads[step][1 - peer->player];
        *guess = peer->pads[peer->known - 1][1 - peer->player];
        guess->drops_crate = 0;
    }
    must(kp_snapshot_take(peer->world, peer->past[step % WINDOW].snapshot, WHY));
    peer->past[step % WINDOW].duel = peer->duel;
    duel_obey(peer->world, &peer->duel, peer->pads[step]);
    must(kp_world_step(peer->world, peer->dt, WHY));
}

static void roll_back(struct peer *peer, uint32_t from)
{
    must(kp_snapshot_restore(peer->world, peer->past[from % WINDOW].snapshot, WHY));
    peer->duel = peer->past[from % WINDOW].duel;
    for (uint32_t step = from; step < peer->step; step++) {
        play_step(peer, step);
    }
    peer->rollbacks++;
    peer->replayed += peer->step - from;
    peer->deepest = peer->step - from > peer->deepest ? peer->step - from : peer->deepest;
}

// Returns whether anything came.
static bool listen_to_other(struct peer *peer)
{
    struct packet packet;
    uint32_t first_wrong = peer->step;
    bool heard = false;
    while (wire_receive(peer->wire, &packet, sizeof packet)) {
        heard = true;
        peer->news = packet;
        peer->acknowledged = packet.known;
        for (; peer->known - packet.first < packet.count; peer->known++) {
            struct pad *pad = &peer->pads[peer->known][1 - peer->player];
            const struct pad *real = &packet.pads[peer->known - packet.first];
            if (peer->known < first_wrong && memcmp(pad, real, sizeof *pad) != 0) {
                first_wrong = peer->known;
            }
            *pad = *real;
        }
    }
    if (first_wrong < peer->step) {
        roll_back(peer, first_wrong);
    }
    return heard;
}

static bool has_finished(const struct peer *peer)
{
    return peer->step == peer->step_count && peer->known == peer->step_count;
}

static void tell_other(struct peer *peer)
{
    struct packet packet = {
        .known = peer->known, .first = peer->acknowledged, .rollbacks = peer->rollbacks};
    for (; packet.first + packet.count < peer->step && packet.count < PACKET_PADS; packet.count++) {
        packet.pads[packet.count] = peer->pads[packet.first + packet.count][peer->player];
    }
    if (has_finished(peer)) {
        packet.finished = peer->news.finished > 0 ? 2 : 1;
        must(kp_world_hash(peer->world, &packet.hash, WHY));
    }
    wire_send(peer->wire, &packet, sizeof packet);
}

// Player 1 leaves once it hears that player 0 has its hash, and player 0 once it has left.
static bool is_over(const struct peer *peer, pid_t child)
{
    if (peer->player == 1) {
        return peer->news.finished == 2;
    }
    if (waitpid(child, NULL, WNOHANG) == 0) {
        return false;
    }
    if (!has_finished(peer) || peer->news.finished == 0) {
        give_up("the other player's process ended before the game did");
    }
    return true;
}

static void play(struct peer *peer, pid_t child)
{
    const double start = wire_clock();
    double last_heard = start;
    double next_send = start;
    while (!is_over(peer, child)) {
        const double now = wire_clock();
        last_heard = listen_to_other(peer) ? now : last_heard;
        if (now - last_heard > PATIENCE) {
            give_up("player %u has not been heard for %g s", 1 - peer->player, PATIENCE);
        }
        while (peer->step < peer->step_count && peer->step * peer->dt <= now - start &&
               peer->step < peer->known + WINDOW) {
            peer->pads[peer->step][peer->player] = duel_pad(peer->player, peer->step, peer->dt);
            play_step(peer, peer->step++);
        }
        if (now >= next_send) {
            tell_other(peer);
            next_send = now + 1 / SEND_RATE;
        }
        if (peer->player == 0) {
            progress_show("playing", (double)peer->step / peer->step_count);
        }
        wire_wait(peer->wire);
    }
}

static struct peer peer_start(const struct run *run, uint32_t player, struct wire *wire)
{
    struct peer peer = {.player = player,
                        .wire = wire,
                        .world = world_awake(run->options->lanes, NULL, NULL),
                        .dt = run->dt,
                        .step_count = (uint32_t)steps_in(DUEL_DURATION, run->dt)};
    if (player == 1) {
        // A pool's threads do not come along into a new process.
        must(kp_world_set_workers(peer.world, 1, NULL, NULL, WHY));
    }
    peer.duel = duel_build(peer.world);
    peer.pads = must_allocate(peer.step_count, sizeof *peer.pads);
    for (uint32_t i = 0; i < WINDOW; i++) {
        must(kp_snapshot_create(NULL, NULL, &peer.past[i].snapshot, WHY));
    }
    return peer;
}

static void peer_free(struct peer *peer)
{
    for (uint32_t i = 0; i < WINDOW; i++) {
        kp_snapshot_destroy(peer->past[i].snapshot);
    }
    kp_world_destroy(peer->world);
    free(peer->pads);
    wire_close(peer->wire);
}

static void report_hash(const char *key, const char *label, uint64_t hash)
{
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    report_text(key, label, text);
}

// Plays the real pads once more, straight through, for the record and as a third opinion.
static void replay_and_report(struct run *run, const struct peer *peer)
{
    struct duel duel = duel_build(run->world);
    watch_vehicle(run->telemetry, "truck", duel.cars[0]);
    watch_vehicle(run->telemetry, "hotrod", duel.cars[1]);
    watch_vehicle(run->telemetry, "trailer", duel.trailer);
    run->duration = DUEL_DURATION;
    for (uint32_t step = 0; step < peer->step_count; step++) {
        duel_obey(run->world, &duel, peer->pads[step]);
        run_step(run);
    }
    uint64_t hashes[2];
    must(kp_world_hash(run->world, &hashes[0], WHY));
    must(kp_world_hash(peer->world, &hashes[1], WHY));
    if (hashes[0] != hashes[1] || hashes[0] != peer->news.hash) {
        give_up("the players have desynchronised: %016" PRIx64 " and %016" PRIx64
                ", where a plain run gives %016" PRIx64,
                hashes[1], peer->news.hash, hashes[0]);
    }
    run_finish(run);
    report_say("Two processes tow and ram a trailer, with %g ms of lag each way and %g%% loss.",
               1000 * WIRE_LAG, 100 * WIRE_LOSS);
    report_number("hits", "hits on the hotrod", duel.hits, 0, "");
    report_number("hitches_broken", "hitches broken", !kp_handle_is_valid(run->world, duel.hitch),
                  0, "");
    report_number("crates", "crates dropped", duel.crates, 0, "");
    report_number("packets_sent", "player 0 sent", peer->wire->sent, 0, "packets");
    report_number("packets_lost", "and lost", peer->wire->lost, 0, "packets");
    report_numbers("rollbacks", "rollbacks",
                   (const double[]){peer->rollbacks, peer->news.rollbacks}, 2, 0, "");
    report_number("steps_replayed", "player 0 replayed", peer->replayed, 0, "steps");
    report_number("deepest_rollback", "at most at once", peer->deepest, 0, "steps");
    report_hash("player_0_hash", "player 0's hash", hashes[1]);
    report_hash("player_1_hash", "player 1's hash", peer->news.hash);
}

void netplay(struct run *run)
{
    if (run->dt < 1 / HIGHEST_RATE) {
        give_up("--hz is %g; netplay runs in real time, at %g at most", 1 / run->dt, HIGHEST_RATE);
    }
    struct wire *wires = must_allocate(2, sizeof *wires);
    wires_open(wires);
    fflush(NULL);
    const pid_t child = fork();
    if (child < 0) {
        give_up("cannot start a second process");
    }
    const uint32_t player = child == 0;
    wire_close(&wires[1 - player]);
    struct peer peer = peer_start(run, player, &wires[player]);
    play(&peer, child);
    if (player == 1) {
        _exit(0);
    }
    replay_and_report(run, &peer);
    peer_free(&peer);
    free(wires);
}
