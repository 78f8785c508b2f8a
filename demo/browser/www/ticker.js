// A worker's timer keeps its pace in a hidden tab, where frames stop and the page's own timers slow down.
setInterval(() => postMessage(null), 16);
