class FailsFast {
    static FailsFast() {
        Action<string> end = System.Environment.FailFast;
        end("at once"); // fails: a script cannot end the process: at once
    }
}
