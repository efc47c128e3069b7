// A connection between two processes of this machine: UDP on the loopback address, made slow and
// lossy on purpose.
#ifndef RUNNER_WIRE_H
#define RUNNER_WIRE_H

#include "common/command.h"

#define WIRE_LAG 0.1   // s each way
#define WIRE_LOSS 0.05 // The share of packets that never arrive.

enum {
    WIRE_LONGEST_PACKET = 1024, // bytes
    WIRE_QUEUE = 256            // packets
};

struct wire {
    int socket;
    uint64_t random;
    uint32_t sent; // Lost ones too.
    uint32_t lost;
    uint32_t first; // Of the packets that are held back, counted round the queue.
    uint32_t end;
    struct held_packet {
        double due; // s
        size_t size;
        char bytes[WIRE_LONGEST_PACKET];
    } queue[WIRE_QUEUE];
};

// Opens two ends that hear only each other, on ports that the system picks. They start as zero.
void wires_open(struct wire *ends);
void wire_close(struct wire *wire);

// Loses the packet, or holds it back until it is due.
void wire_send(struct wire *wire, const void *packet, size_t size);

// Lets go the packets that are due, and takes one of `size` bytes if any has come. Never waits.
bool wire_receive(struct wire *wire, void *packet, size_t size);

// Waits a moment, or until a packet comes.
void wire_wait(const struct wire *wire);

// s since some fixed time.
double wire_clock(void);

#endif
