# What only the GraphQL API has. Nothing but deprecated types and attributes may use it.

podHost:
  query: "pod(input: {podId: $id})"
  variables: { id: String! }
  returns: { machineId: string, volumeEncrypted: bool }

templateExtras:
  query: "podTemplate(id: $id)"
  variables: { id: String! }
  returns: { earned: number, isRunpod: bool, runtimeInMin: number }

# saveTemplate resets whatever it isn't given, so this reads all that it takes. Not imageName, though: the
# stored image stays, and sending it would have the server check it against its registry again.
wholeTemplate:
  query: "podTemplate(id: $id)"
  variables: { id: String! }
  returns:
    id: string
    name: string
    category: string
    containerDiskInGb: number
    volumeInGb: number
    volumeMountPath: string
    dockerArgs: string
    env: [{ key: string, value: string }]
    ports: json
    portsConfig: [{ port: string, name: string }]
    config: json
    containerRegistryAuthId: json
    isPublic: json
    isServerless: json
    startSsh: json
    startJupyter: json
    startScript: json
    advancedStart: json
    allowedCudaVersions: json
    networkVolumeIds: json
    minRam: json
    minVram: json
    recommendedGPUIds: json
    compatibleGPUIds: json
    incompatibleGPUIds: json

saveTemplate:
  mutation: "saveTemplate(input: $input)"
  variables:
    input: { type: SaveTemplateInput, fields: { readme: string } }
  returns: { id: string }

machine:
  query: "machine(input: {machineId: $id})"
  variables: { id: String! }
  returns:
    <<: &machine_basics
      id: string
      name: string
      location: string
      gpuType: { id: string }
      gpuTotal: number
      listed: bool
      secureCloud: bool
      dataCenterId: string
      markedForDeletion: bool
    cpuCount: number
    cpuTypeId: string
    diskReserved: number
    diskTotal: number
    gpuReserved: number
    hostPricePerGpu: number
    maintenanceMode: bool
    memoryReserved: number
    memoryTotal: number
    runpodIp: string
    verified: bool

machines:
  query: [myself, machines]
  returns: [*machine_basics]

machineAdd:
  mutation: "machineAdd(input: $input)"
  variables:
    input: { type: MachineAddInput!, fields: { name: string } }
  returns: { id: string }

machineEditName:
  mutation: "machineEditName(input: {machineId: $id, name: $name})"
  variables: { id: String!, name: String! }
  returns: { id: string }

machineDelete:
  mutation: "machineDelete(input: {machineId: $id})"
  variables: { id: String! }

gpuPodBilling:
  query: [myself, "billing(input: $input)", gpuCloud]
  variables: &billing_input
    input: { type: UserBillingInput!, fields: { granularity: string, startDate: string, endDate: string } }
  returns: [{ gpuTypeId: string, time: string, timeBilledSeconds: number, amount: number }]

serverlessTimeBilled:
  query: [myself, "billing(input: $input)", "serverless(input: {groupBy: ENDPOINT})"]
  variables: *billing_input
  returns: [{ endpointId: string, time: string, timeBilledSeconds: number }]
