# Runs the copy of a source that lies in the current folder, as if it were the
# user's file, whose path is the one argument. So imports come from the user's
# folder, and tracebacks quote the copy.
import os
import sys


def hide_this_file(kind: type, error: BaseException, _: object) -> None:
    trace = error.__traceback__ and error.__traceback__.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


del sys.argv[0]
path = sys.argv[0]
name = os.path.basename(path)
sys.path[0] = os.path.dirname(os.path.realpath(path))
sys.excepthook = hide_this_file

# A module of its own keeps this file's names from the program.
main = sys.modules["__main__"] = type(sys)("__main__")
vars(main).update(__file__=path, __builtins__=__builtins__)
with open(name, "rb") as copy:
    code = compile(copy.read(), name, "exec")
exec(code, vars(main))
