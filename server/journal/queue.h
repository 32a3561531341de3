// Jobs on their way from the HTTP threads to one thread of the journal.
#pragma once

#include <pthread.h>

#include "server/journal/group.h"

// Each waiting job is a suspended connection, so the limit on those bounds it.
typedef struct Queue {
    pthread_mutex_t lock;
    pthread_cond_t arrival;
    Job *first, *last;
    bool closed;
} Queue;

void queue_init(Queue *queue);
void queue_add(Queue *queue, Job *job);
// Moves the oldest jobs into the group, or none if none came in that time. False once the queue is
// closed and empty.
MUST_CHECK bool queue_take(Queue *queue, Group *group, long patience_milliseconds);
void queue_close(Queue *queue);
void queue_destroy(Queue *queue);
