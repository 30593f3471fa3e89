// Reads the PTX that NVRTC writes. Functions are inlined, so a lane needs no stack.
#include <algorithm>
#include <cstring>
#include <set>
#include <sstream>
#include <utility>

#include "device/program.h"
#include "tokens.h"

namespace {

constexpr uint32_t MAX_SHARED_BYTES = 48 << 10;
constexpr uint32_t MAX_LOCAL_BYTES = 512 << 10;
constexpr uint32_t MAX_PARAMETER_BYTES = 4 << 10;
constexpr int MAX_CALL_DEPTH = 16;

// What follows a state space, as in ".align 8 .b8 name[16]".
struct Declaration {
  std::string name;
  uint32_t alignment, size;

  explicit Declaration(Tokens& in) {
    alignment = in.accept(".align") ? in.number() : 0;
    const std::string& type = in.next();
    size = type.size() > 2 ? atoi(type.c_str() + 2) / 8 : 0;
    if (size == 0) in.refuse("the type " + type);
    while (in.accept(".ptr") || in.accept(".global") || (in.accept(".align") && in.number())) {
    }
    alignment = std::max(alignment, size);
    name = in.next();
    if (in.accept("[")) {
      size *= in.number();
      in.expect("]");
    }
  }

  // Adds it to the end of a block of memory, and gives its offset.
  uint32_t placeIn(uint32_t& blockBytes) const {
    blockBytes = (blockBytes + alignment - 1) / alignment * alignment + size;
    return blockBytes - size;
  }
};

// The names that all of a module's kernels can use.
struct Globals {
  std::map<std::string, size_t> bodies;
  std::map<std::string, uint64_t> addresses;
  std::map<std::string, Declaration> shared;
};

class KernelReader {
 public:
  KernelReader(Tokens& in, const Globals& globals, Kernel& kernel)
      : in(in), globals(globals), kernel(kernel) {
    scopes.emplace_back().names = {{"%tid.x", LANE_ID},
                                   {"%ctaid.x", GROUP_ID},
                                   {"%ntid.x", LANE_COUNT},
                                   {"%nctaid.x", GROUP_COUNT}};
  }

  void read() {
    for (const Declaration& parameter : parameterList()) {
      uint32_t offset = parameter.placeIn(kernel.parameterBytes);
      kernel.parameters.push_back({offset, parameter.size});
      arguments[parameter.name] = offset;
    }
    body();
    add({.flow = Flow::EXIT});
    require(kernel.sharedBytes <= MAX_SHARED_BYTES, INVALID_PTX, "too much shared memory");
    require(kernel.localBytes <= MAX_LOCAL_BYTES, INVALID_PTX, "too much local memory");
    require(kernel.parameterBytes <= MAX_PARAMETER_BYTES, INVALID_PTX, "too many parameters");
    packRegisters(kernel);
  }

 private:
  struct Scope {
    std::map<std::string, Operand> names;

    // Prefixes such as %r, of registers that are made when they are first used.
    std::set<std::string> families;
  };

  // The labels of one inlined copy of a function.
  struct Labels {
    std::map<std::string, size_t> places;
    std::vector<std::pair<size_t, std::string>> branches;
  };

  Tokens& in;
  const Globals& globals;
  Kernel& kernel;
  std::deque<Scope> scopes;
  std::map<std::string, uint32_t> arguments;
  std::map<uint64_t, Operand> constants;
  uint32_t file = 0, line = 0;
  int callDepth = 0;

  std::vector<Declaration> parameterList() {
    std::vector<Declaration> parameters;
    if (!in.accept("(")) return parameters;
    while (in.accept(".param")) {
      parameters.emplace_back(in);
      in.accept(",");
    }
    in.expect(")");
    return parameters;
  }

  void body() {
    while (!in.accept("{")) {
      const std::string& directive = in.next();
      if (directive != ".maxntid" && directive != ".minnctapersm") in.refuse(directive);
      if (directive == ".maxntid") kernel.maxLanes = in.number();
      in.skipRestOfLine();
    }
    Labels labels;
    block(labels);
    labels.places["ret"] = kernel.code.size();
    for (const auto& [branch, label] : labels.branches) {
      if (!labels.places.contains(label)) in.refuse("a branch to " + label);
      kernel.code[branch].offset = labels.places[label];
    }
  }

  void block(Labels& labels) {
    scopes.emplace_back();
    while (!in.accept("}")) statement(labels);
    scopes.pop_back();
  }

  void statement(Labels& labels) {
    const std::string& word = in.next();
    if (word == "{") return block(labels);
    if (word == ".pragma") return in.skipStatement();
    if (word == ".loc") {
      file = in.number();
      line = in.number();
      return in.skipRestOfLine();
    }
    if (in.accept(":")) {
      labels.places[word] = kernel.code.size();
      return;
    }
    if (word == ".reg") {
      declareRegisters();
    } else if (word == ".shared" || word == ".local" || word == ".param") {
      Declaration variable(in);
      uint32_t& block = word == ".shared" ? kernel.sharedBytes : kernel.localBytes;
      scopes.back().names[variable.name] = constant(variable.placeIn(block));
    } else if (word == "@") {
      Instruction guarded{.guard = in.accept("!") ? Guard::UNLESS : Guard::IF};
      guarded.predicate = operand();
      instruction(in.next(), guarded, labels);
    } else {
      instruction(word, {}, labels);
    }
    in.expect(";");
  }

  void declareRegisters() {
    in.next();
    do {
      const std::string& name = in.next();
      if (in.accept("<")) {
        scopes.back().families.insert(name);
        in.number();
        in.expect(">");
      } else {
        scopes.back().names[name] = kernel.registers++;
      }
    } while (in.accept(","));
  }

  void instruction(const std::string& opcode, Instruction made, Labels& labels) {
    std::string operation = opcode.substr(0, opcode.find('.'));
    if (operation == "bra" || operation == "ret") {
      labels.branches.emplace_back(kernel.code.size(), operation == "ret" ? "ret" : in.next());
      made.flow = Flow::BRANCH;
      add(made);
    } else if (opcode == "bar.sync" && in.number() == 0) {
      made.flow = Flow::BARRIER;
      add(made);
    } else if (operation == "call" && made.guard == Guard::ALWAYS) {
      call();
    } else if (operation == "ld" || operation == "st" || operation == "atom") {
      access(opcode, made);
    } else if (Handler bare = findAccess(opcode, "")) {
      made.run = bare;
      add(made);
    } else {
      arithmetic(opcode, made);
    }
  }

  void arithmetic(const std::string& opcode, const Instruction& guarded) {
    std::vector<Operand> outputs = operandOrVector(), inputs;
    while (in.accept(",")) {
      for (Operand input : operandOrVector()) inputs.push_back(input);
    }
    if (!opcode.starts_with("mov.b") || inputs.size() * outputs.size() <= 1) {
      if (outputs.size() != 1) in.refuse(opcode + " of a vector");
      return compute(opcode, guarded, outputs[0], inputs);
    }
    // A move that splits a value into equal parts, or joins them.
    uint64_t width = atoi(opcode.c_str() + strlen("mov.b")) / (inputs.size() * outputs.size());
    Operand whole = kernel.registers++;
    compute("mov.b64", guarded, whole, {inputs[0]});
    for (size_t i = 1; i < inputs.size(); i++) {
      compute("bfi.b64", guarded, whole, {inputs[i], whole, constant(i * width), constant(width)});
    }
    for (size_t i = 0; i < outputs.size(); i++) {
      compute("shr.u64", guarded, outputs[i], {whole, constant(i * width)});
    }
  }

  void compute(const std::string& opcode, Instruction made, Operand output,
               const std::vector<Operand>& inputs) {
    made.run = findArithmetic(opcode);
    if (!made.run) in.refuse(opcode);
    append(made, {output});
    append(made, inputs);
    made.outputs = 1;
    add(made);
  }

  void access(const std::string& opcode, Instruction made) {
    std::istringstream parts(opcode);
    std::string operation, type;
    for (std::string part; getline(parts, part, '.');) {
      if (part == "global" || part == "const") {
        made.space = Space::GLOBAL;
      } else if (part == "local" || part == "param") {
        made.space = Space::LOCAL;
      } else if (part == "shared") {
        made.space = Space::SHARED;
      } else if (part == "volatile") {
        made.isVolatile = true;
      } else if (parts.eof()) {
        type = part;
      } else if (part != "nc") {
        operation += (operation.empty() ? "" : ".") + part;
      }
    }
    if (!operation.starts_with("st")) {
      append(made, operandOrVector());
      made.outputs = made.count;
      in.expect(",");
    }
    in.expect("[");
    Operand address;
    if (auto argument = arguments.find(in.peek()); argument != arguments.end()) {
      in.next();
      operation += ".argument";
      address = constant(argument->second);
    } else {
      address = operand();
    }
    made.offset = in.accept("+") ? in.number() : 0;
    in.expect("]");
    while (in.accept(",")) append(made, operandOrVector());
    append(made, {address});
    made.run = findAccess(operation, type);
    if (!made.run) in.refuse(opcode);
    add(made);
  }

  // Results and arguments are variables in local memory, so a callee uses its caller's in place.
  void call() {
    std::vector<Operand> passed = operandList();
    in.accept(",");
    const std::string& name = in.next();
    in.accept(",");
    for (Operand argument : operandList()) passed.push_back(argument);
    if (Handler builtIn = findRuntimeCall(name)) {
      Instruction made{.run = builtIn};
      append(made, passed);
      kernel.module->needsDeviceRuntime = true;
      return add(made);
    }
    if (!globals.bodies.contains(name)) in.refuse("a call of " + name);
    if (++callDepth > MAX_CALL_DEPTH) in.refuse("recursion");
    size_t resume = std::exchange(in.position, globals.bodies.at(name));
    std::vector<Declaration> parameters = parameterList();
    in.next();
    for (const Declaration& parameter : parameterList()) parameters.push_back(parameter);
    Scope& callee = scopes.emplace_back();
    for (size_t i = 0; i < parameters.size(); i++) callee.names[parameters[i].name] = passed.at(i);
    body();
    scopes.pop_back();
    callDepth--;
    in.position = resume;
  }

  std::vector<Operand> operandList() {
    return in.accept("(") ? operandsUntil(")") : std::vector<Operand>{};
  }

  std::vector<Operand> operandOrVector() {
    return in.accept("{") ? operandsUntil("}") : std::vector{operand()};
  }

  std::vector<Operand> operandsUntil(const char* end) {
    std::vector<Operand> operands;
    for (; !in.accept(end); in.accept(",")) operands.push_back(operand());
    return operands;
  }

  Operand operand() {
    if (in.atNumber()) return constant(in.number());
    const std::string& name = in.next();
    if (name == "_") return kernel.registers++;
    std::string family = name.substr(0, name.find_last_not_of("0123456789") + 1);
    for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope) {
      if (auto known = scope->names.find(name); known != scope->names.end()) return known->second;
      if (scope->families.contains(family)) return scope->names[name] = kernel.registers++;
    }
    if (globals.addresses.contains(name)) return constant(globals.addresses.at(name));
    if (!globals.shared.contains(name)) in.refuse("the operand " + name);
    return scopes[0].names[name] = constant(globals.shared.at(name).placeIn(kernel.sharedBytes));
  }

  Operand constant(uint64_t value) {
    auto [entry, isNew] = constants.emplace(value, CONSTANT + kernel.constants.size());
    if (isNew) std::fill_n(kernel.constants.emplace_back().lane, WARP_LANES, value);
    return entry->second;
  }

  void append(Instruction& made, const std::vector<Operand>& operands) {
    if (made.count + operands.size() > std::size(made.operands)) in.refuse("so many operands");
    for (Operand operand : operands) made.operands[made.count++] = operand;
  }

  void add(Instruction made) {
    made.file = file;
    made.line = line;
    kernel.code.push_back(made);
  }
};

// A table of the maths library's, as a list of bytes.
void readVariable(Tokens& in, Module& module, Globals& globals) {
  Declaration declared(in);
  Allocation& variable = module.variables.emplace_back(declared.size);
  globals.addresses[declared.name] = variable.base;
  memset(variable.bytes, 0, variable.size);
  if (!in.accept("=")) return;
  in.expect("{");
  size_t count = 0;
  for (; count < variable.size && in.atNumber(); in.accept(",")) {
    uint64_t byte = in.number();
    if (byte > UINT8_MAX) in.refuse("a table of anything but bytes");
    variable.bytes[count++] = byte;
  }
  in.expect("}");
}

void noteFunction(Tokens& in, Globals& globals) {
  size_t start = in.position;
  if (in.accept("(")) {
    while (in.next() != ")") {
    }
  }
  const std::string& name = in.next();
  in.skipStatement();
  in.position--;
  if (in.next() == "}") globals.bodies[name] = start;
}

}  // namespace

std::shared_ptr<Module> readPtx(const std::string& text) {
  Tokens in(text);
  auto module = std::make_shared<Module>();
  Globals globals;
  while (!in.atEnd()) {
    const std::string& word = in.next();
    if (word == ".version" || word == ".target" || word == ".address_size") {
      in.skipRestOfLine();
    } else if (word == ".file") {
      std::string& name = module->files[in.number()];
      const std::string& path = in.next();
      size_t start = path.find_last_of("\"/", path.size() - 2) + 1;
      name = path.substr(start, path.size() - 1 - start);
      in.skipRestOfLine();
    } else if (word == ".section") {
      in.skipStatement();
    } else if (word == ".global" || word == ".const") {
      readVariable(in, *module, globals);
    } else if (word == ".shared") {
      Declaration variable(in);
      globals.shared.emplace(variable.name, variable);
    } else if (word == ".func") {
      noteFunction(in, globals);
    } else if (word == ".entry") {
      const std::string& name = in.next();
      Kernel& kernel = module->kernels[name] = {.name = name, .module = module.get()};
      globals.addresses[name] = reinterpret_cast<uint64_t>(&kernel);
      globals.bodies[name] = in.position;
      in.skipStatement();
    } else if (word != ".visible" && word != ".extern" && word != ".weak" && word != ";") {
      in.refuse(word);
    }
  }
  for (auto& [name, kernel] : module->kernels) {
    in.position = globals.bodies[name];
    KernelReader(in, globals, kernel).read();
  }
  return module;
}
