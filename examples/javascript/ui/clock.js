// eslint-disable-next-line no-unused-vars -- The page uses it.
function timeOfDay() {
    return `${Clock.time().toFixed(2)} s`;
}
