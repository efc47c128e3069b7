#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "runner/wire.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static void must_succeed(int status)
{
    if (status < 0) {
        give_up("cannot open a loopback socket: %s", strerror(errno));
    }
}

void wires_open(struct wire *ends)
{
    struct sockaddr_in addresses[2];
    for (uint32_t i = 0; i < 2; i++) {
        socklen_t size = sizeof addresses[i];
        addresses[i] =
            (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        ends[i].random = i + 1;
        ends[i].socket = socket(AF_INET, SOCK_DGRAM, 0);
        must_succeed(ends[i].socket);
        must_succeed(bind(ends[i].socket, (struct sockaddr *)&addresses[i], size));
        must_succeed(getsockname(ends[i].socket, (struct sockaddr *)&addresses[i], &size));
    }
    for (uint32_t i = 0; i < 2; i++) {
        must_succeed(
            connect(ends[i].socket, (struct sockaddr *)&addresses[1 - i], sizeof addresses[0]));
    }
}

void wire_close(struct wire *wire)
{
    close(wire->socket);
}

double wire_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void wire_send(struct wire *wire, const void *packet, size_t size)
{
    // Knuth's linear congruential generator.
    wire->random = wire->random * 6364136223846793005U + 1442695040888963407U;
    wire->sent++;
    if ((double)(wire->random >> 32) < WIRE_LOSS * UINT32_MAX ||
        wire->end - wire->first == WIRE_QUEUE) {
        wire->lost++;
        return;
    }
    struct held_packet *held = &wire->queue[wire->end++ % WIRE_QUEUE];
    held->due = wire_clock() + WIRE_LAG;
    held->size = size;
    memcpy(held->bytes, packet, size);
}

static bool has_packet(const struct wire *wire, int milliseconds)
{
    struct pollfd request = {.fd = wire->socket, .events = POLLIN};
    return poll(&request, 1, milliseconds) > 0;
}

bool wire_receive(struct wire *wire, void *packet, size_t size)
{
    while (wire->first != wire->end && wire->queue[wire->first % WIRE_QUEUE].due <= wire_clock()) {
        const struct held_packet *held = &wire->queue[wire->first++ % WIRE_QUEUE];
        wire->lost += send(wire->socket, held->bytes, held->size, 0) < 0;
    }
    return has_packet(wire, 0) && recv(wire->socket, packet, size, 0) == (ssize_t)size;
}

void wire_wait(const struct wire *wire)
{
    (void)has_packet(wire, 2);
}
