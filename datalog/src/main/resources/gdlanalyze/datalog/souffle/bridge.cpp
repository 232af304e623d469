// Runs one compiled Souffle program on tuples that Java passes in memory. Exchange.java describes the messages.
// This file is compiled together with each generated program, into a library of its own.
#include <dlfcn.h>
#include <jni.h>

#include <chrono>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

#include "program.cpp"
#include "souffle/SouffleInterface.h"

#define EXPORTED extern "C" __attribute__((visibility("default")))

namespace {

using souffle::RamDomain;
using Message = std::vector<jint>;
using Clock = std::chrono::steady_clock;

enum Status : jint { DONE = 0, STOPPED = 1 };
constexpr RamDomain NIL = 0;
constexpr jint TICKS_PER_UNIT = 1024;

struct Stopped {};

// What the functors need during a run. Souffle calls them on the thread that runs the program.
struct RunState {
    const jint* ranks;
    int64_t ticks;
    int64_t maxTicks;
    Clock::time_point deadline;
};
thread_local RunState state;

// Translates between Java's term numbers and Souffle's records: [functor, arguments] and [first, rest].
class Terms {
public:
    explicit Terms(souffle::RecordTable& records) : records(records) {}

    // Reads the next term of Java's table. Its arguments were read before it.
    void read(const jint*& in) {
        RamDomain term[2] = {*in++, NIL};
        jint arity = *in++;
        for (jint i = arity - 1; i >= 0; i--) {
            RamDomain cell[2] = {recordOf[in[i]], term[1]};
            term[1] = records.pack(cell, 2);
        }
        in += arity;
        add(records.pack(term, 2));
    }

    RamDomain record(jint number) const { return recordOf[number]; }

    // The number of a record. One that Java does not know is appended to `fresh`, after its arguments.
    jint number(RamDomain record, Message& fresh, int depth = 0) {
        auto known = numberOf.find(record);
        if (known != numberOf.end()) return known->second;
        if (depth > 10000) throw Stopped();
        const RamDomain* term = records.unpack(record, 2);
        Message args;
        for (RamDomain list = term[1]; list != NIL; list = records.unpack(list, 2)[1]) {
            args.push_back(number(records.unpack(list, 2)[0], fresh, depth + 1));
        }
        fresh.push_back(term[0]);
        fresh.insert(fresh.end(), args.begin(), args.end());
        return add(record);
    }

private:
    jint add(RamDomain record) {
        recordOf.push_back(record);
        return numberOf[record] = static_cast<jint>(recordOf.size()) - 1;
    }

    souffle::RecordTable& records;
    std::vector<RamDomain> recordOf;
    std::unordered_map<RamDomain, jint> numberOf;
};

souffle::Relation& relation(souffle::SouffleProgram& program, jint number) {
    souffle::Relation* found = program.getRelation("r" + std::to_string(number));
    if (found == nullptr) throw std::runtime_error("Souffle dropped relation " + std::to_string(number));
    return *found;
}

// Every relation has a first column of zeros, since Souffle treats those without columns differently.
void insert(souffle::Relation& target, const Terms& terms, const jint*& in) {
    souffle::tuple row(&target);
    for (jint count = *in++; count > 0; count--) {
        row[0] = 0;
        for (size_t column = 1; column < target.getArity(); column++) row[column] = terms.record(*in++);
        target.insert(row);
    }
}

void extract(souffle::Relation& source, Terms& terms, Message& tuples, Message& fresh) {
    tuples.push_back(static_cast<jint>(source.size()));
    for (auto& row : source) {
        for (size_t column = 1; column < source.getArity(); column++) tuples.push_back(terms.number(row[column], fresh));
    }
}

Message evaluate(const jint* in) {
    // Souffle would otherwise take over SIGSEGV, which the JVM needs.
    static const int signalsLeftAlone = setenv("SOUFFLE_ALLOW_SIGNALS", "1", 0);
    (void)signalsLeftAlone;
    state = {in + 3, 0, int64_t{in[0]} * TICKS_PER_UNIT, Clock::now() + std::chrono::milliseconds(in[1])};
    in += 3 + in[2];

    std::unique_ptr<souffle::SouffleProgram> program(souffle::ProgramFactory::newInstance("program"));
    Terms terms(program->getRecordTable());
    for (jint count = *in++; count > 0; count--) terms.read(in);
    jint relations = *in++;
    for (jint number = 0; number < relations; number++) insert(relation(*program, number), terms, in);

    program->run();

    Message tuples, fresh;
    for (jint number = 0; number < relations; number++) extract(relation(*program, number), terms, tuples, fresh);
    Message reply = {DONE, static_cast<jint>(state.ticks / TICKS_PER_UNIT), static_cast<jint>(fresh.size())};
    reply.insert(reply.end(), fresh.begin(), fresh.end());
    reply.insert(reply.end(), tuples.begin(), tuples.end());
    return reply;
}

void fail(JNIEnv* env, const char* type, const char* message) { env->ThrowNew(env->FindClass(type), message); }

}  // namespace

// Each rule calls this for each tuple that it derives, which is the only way to stop a running program.
extern "C" RamDomain gdl_tick(souffle::SymbolTable*, souffle::RecordTable*, RamDomain) {
    if (++state.ticks > state.maxTicks || (state.ticks % TICKS_PER_UNIT == 0 && Clock::now() > state.deadline)) throw Stopped();
    return 0;
}

// The order of terms: by the rank of the functor, and then by the first arguments that differ.
extern "C" RamDomain gdl_compare(souffle::SymbolTable*, souffle::RecordTable* records, RamDomain left, RamDomain right) {
    while (left != right) {
        const RamDomain *a = records->unpack(left, 2), *b = records->unpack(right, 2);
        if (a[0] != b[0]) return state.ranks[a[0]] - state.ranks[b[0]];
        do {
            a = records->unpack(a[1], 2);
            b = records->unpack(b[1], 2);
        } while (a[0] == b[0]);
        left = a[0];
        right = b[0];
    }
    return 0;
}

EXPORTED jintArray gdl_run(JNIEnv* env, jintArray request) {
    try {
        Message in(env->GetArrayLength(request));
        env->GetIntArrayRegion(request, 0, static_cast<jsize>(in.size()), in.data());
        Message out;
        try {
            out = evaluate(in.data());
        } catch (const Stopped&) {
            out = {STOPPED, static_cast<jint>(state.ticks / TICKS_PER_UNIT)};
        }
        if (out.size() > INT32_MAX - 16) throw std::bad_alloc();
        jintArray reply = env->NewIntArray(static_cast<jsize>(out.size()));
        if (reply != nullptr) env->SetIntArrayRegion(reply, 0, static_cast<jsize>(out.size()), out.data());
        return reply;
    } catch (const std::bad_alloc&) {
        fail(env, "java/lang/OutOfMemoryError", "in Souffle");
    } catch (const std::exception& error) {
        fail(env, "java/lang/IllegalStateException", error.what());
    }
    return nullptr;
}

// Java binds a native method to one library for good, so that library forwards each call to the one that is meant.
EXPORTED jintArray Java_gdlanalyze_datalog_souffle_Bridge_run(JNIEnv* env, jclass, jstring library, jintArray request) {
    const char* path = env->GetStringUTFChars(library, nullptr);
    if (path == nullptr) return nullptr;
    void* handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    env->ReleaseStringUTFChars(library, path);
    void* entry = handle == nullptr ? nullptr : dlsym(handle, "gdl_run");
    if (entry == nullptr) {
        fail(env, "java/lang/IllegalStateException", dlerror());
        return nullptr;
    }
    return reinterpret_cast<decltype(&gdl_run)>(entry)(env, request);
}
