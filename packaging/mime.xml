<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-xspace">
    <comment>XLA profile</comment>
    <icon name="opscope"/>
    <glob pattern="*.xplane.pb"/>
    <glob pattern="*.xplane.pb.gz"/>
  </mime-type>
  <mime-type type="application/x-iree-profile">
    <comment>IREE profile bundle</comment>
    <icon name="opscope"/>
    <glob pattern="*.ireeprof"/>
    <glob pattern="*.ireeprof.gz"/>
  </mime-type>
  <mime-type type="application/x-pytorch-trace">
    <comment>PyTorch trace</comment>
    <icon name="opscope"/>
    <glob pattern="*.pt.trace.json"/>
    <glob pattern="*.pt.trace.json.gz"/>
  </mime-type>
  <mime-type type="application/x-nsys-report">
    <comment>Nsight Systems report</comment>
    <icon name="opscope"/>
    <glob pattern="*.nsys-rep"/>
  </mime-type>
  <mime-type type="application/x-rocpd">
    <comment>rocprofv3 database</comment>
    <icon name="opscope"/>
    <glob pattern="*_results.db"/>
  </mime-type>
  <mime-type type="application/x-perfetto-trace">
    <comment>Perfetto trace</comment>
    <icon name="opscope"/>
    <glob pattern="*.pftrace"/>
    <glob pattern="*.pftrace.gz"/>
    <glob pattern="*.perfetto-trace"/>
  </mime-type>
  <mime-type type="application/x-opscope-digest">
    <comment>opscope digest</comment>
    <icon name="opscope"/>
    <glob pattern="*.opdigest"/>
  </mime-type>
  <mime-type type="application/x-opscope-workspace">
    <comment>opscope workspace</comment>
    <icon name="opscope"/>
    <glob pattern="*.opscope"/>
  </mime-type>
</mime-info>
