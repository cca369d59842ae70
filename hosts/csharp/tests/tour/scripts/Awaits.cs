class Awaits {
    async System.Threading.Tasks.Task on_start() {
        await System.Threading.Tasks.Task.CompletedTask;
        throw new ArgumentException("in a task"); // fails: ArgumentException: in a task
    }
}
