#pragma once

#include <exception>

namespace pelage {

// Not an Error: nothing but main should catch it.
class Interrupted : public std::exception {};

// From now on, Ctrl+C and a request to end only ask the job to stop, so that it can unwind and
// remove its partial files. If it has not stopped seconds later, asking again ends it at once.
void catchInterrupts();

// A long job calls this between its steps.
void throwIfInterrupted();

// Ends the process by the signal that asked for it, if one did, so that a calling script stops too.
void endIfInterrupted();

}  // namespace pelage
