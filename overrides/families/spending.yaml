category: Account

data_sources:
  balance:
    description: Reads the account's credit. A low balance stops the Pods of a prepaid account only.
    operations: { read: getBalance }
    attributes:
      amount: { api: balanceAmount }
  account_limits:
    description: Reads what the account may spend and run, and what it spends now. An organization has no such limits.
    operations: { read: getAccountLimits }
    attributes:
      hourly_spend:
        api: spendRate.current
        description: What the whole account spends now, in USD an hour, storage included.
      max_hourly_spend:
        api: spendRate.limit
        description: The most that Runpod lets it spend on compute, in USD an hour. Null if there is no limit.
      max_serverless_workers:
        api: serverlessWorkers.limit
        description: The most that `workers_max` may add up to over all endpoints. Null if there is no limit.
