terminal, held = Terminal(), []
if not (IS_MODULE or workflow.output_settings.dryrun or workflow.output_settings.verbose):
    terminal.take_over(logger)


def begin_run():
    held.append(hold_folder())
    terminal.begin()
    # Snakemake puts this path into each job's shell command as it is, spaces and all.
    sys.executable = shlex.quote(sys.executable)
    os.environ.setdefault("GLIBC_TUNABLES", MEMORY_TUNING)
    # For its limit of 100 starts a second, Snakemake sets off a further poll per second with each
    # job, and waits for the last before it ends. No option lifts it, and local jobs never reach it.
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if workflow.local_exec and limit and limit.max_jobs >= 100 * limit.timespan:
        workflow.scheduler.job_rate_limiter = None


onstart:
    checked(begin_run)


onsuccess:
    terminal.end(succeeded=True)


onerror:
    terminal.end(succeeded=False)
