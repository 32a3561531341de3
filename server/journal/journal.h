// The journal as the daemon uses it. One thread commits in groups and another reads, each on its
// own connection, so no HTTP thread waits for a disk and no listing delays a spin. After a failure
// it refuses writes at once, and tries the database until a write succeeds again.
#pragma once

#include "proto/token/round.h"
#include "server/journal/group.h"

typedef struct Journal Journal;

// NULL adds a line to `errors`. A server that is not up yet is no error: it will be waited for.
MUST_CHECK Journal *journal_open(const char *address, Buffer *errors);
// Finishes the jobs that are waiting.
void journal_close(Journal *journal);

// NULL until the database has been reached once.
const JournalId *journal_identity(const Journal *journal);
bool journal_is_writable(const Journal *journal);

// Each calls job->done once, on any thread. A written job sees every job written before it.
void journal_write(Journal *journal, Job *job);
void journal_read(Journal *journal, Job *job);

void journal_write_metrics(const Journal *journal, Buffer *out);
