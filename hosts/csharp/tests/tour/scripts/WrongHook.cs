// fails in the file: WrongHook.on_update must take a double, a float or nothing
class WrongHook {
    void on_update(int dt) {}
}
