// A queue of commands. It runs them as late as it may: only once the host has asked about them.
// So a result that is read with no wait is never there.
#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "grid.h"

class Stream : public std::enable_shared_from_this<Stream> {
 public:
  // The end of the commands that a stream had at some time.
  struct Point {
    std::shared_ptr<Stream> stream;
    uint64_t commands = 0;
    std::shared_ptr<Ticket> last;

    bool isReached() const { return !stream || stream->finished >= commands; }

    // Lets the stream run this far, and says whether that is further than before.
    bool demand() const;

    // From now on, what the host enqueues anywhere is ordered after this point.
    void noteSeen() const;
  };

  // A copy or a fill.
  using Transfer = std::function<void(const std::shared_ptr<Ticket>&)>;

  explicit Stream(Processors& processors) : processors(processors) {}

  void enqueue(const char* name, Transfer transfer);
  void enqueue(std::deque<Launch> launches);
  void waitFor(const Point& point);
  Point end() { return {shared_from_this(), finished + queue.size(), last}; }

  bool isIdle() const { return queue.empty(); }

  // Takes a small step, if any is demanded and possible. False if none was.
  bool advance(Random& random);

  // Drops all commands, after a fault.
  void abandon();

 private:
  struct Command {
    std::shared_ptr<Ticket> ticket;
    Point awaited;
    Transfer transfer;
    std::deque<Launch> launches;
  };

  static inline uint64_t enqueuedAnywhere = 0;

  Processors& processors;
  std::deque<Command> queue;
  uint64_t finished = 0, demanded = 0;
  std::shared_ptr<Ticket> last;
  std::map<const void*, uint64_t> awaited;

  // Commands that the host does not yet know to have finished, with the points that they waited
  // for.
  std::deque<std::pair<std::shared_ptr<Ticket>, Point>> unseen;

  std::unique_ptr<Grid> grid;
  uint32_t launchesFromDevice = 0;

  void push(std::string name, Command command);
  void advanceLaunches(Command& command, Random& random);
  void finishCommand();
};
