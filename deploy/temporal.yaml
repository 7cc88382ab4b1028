# Dynamic config of the Temporal server in docker-compose.yml. The Postgres schema holds ids of up to 255 characters.
limit.maxIDLength: [{ value: 255 }]
history.transferProcessorMaxPollRPS: [{ value: 1000 }]
matching.enableFairness: [{ value: true }]
matching.numTaskqueueReadPartitions: [{ value: 1 }]
matching.numTaskqueueWritePartitions: [{ value: 1 }]
system.enableActivityEagerExecution: [{ value: true }]
