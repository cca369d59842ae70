class LastCall {
    void on_start() {
        Troupe.Timer.after(0, Later);
    }

    void Later() => Troupe.Entity.destroy("nobody"); // fails: Entity.destroy:
}
